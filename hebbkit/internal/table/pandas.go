package table

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// pandasSchema describes the columns beside the data of pandas' orient="table".
const pandasSchema = "schema"

// pandasRows returns the rows of an object that is a whole table, in one of the forms of pandas' to_json.
func pandasRows(own []member) (rows [][]member, isTable bool) {
	if rows, isTable := splitRows(own); isTable || len(own) == 0 {
		return rows, isTable
	}
	opening := own[0].value[0]
	if opening != '{' && opening != '[' {
		return nil, false
	}
	inner := make([][]member, len(own))
	for i, m := range own {
		if m.value[0] != opening {
			return nil, false
		}
		inner[i] = members(m.value)
		if !slices.EqualFunc(inner[i], inner[0], func(a, b member) bool { return a.name == b.name }) {
			return nil, false
		}
	}
	if opening == '{' && areNumbered(own) && !areNumbered(inner[0]) { // This is orient="index".
		return inner, true
	}
	// What remains has a member for each column, which is an array, or an object with a member for each row.
	rows = make([][]member, len(inner[0]))
	for row, key := range inner[0] {
		if opening == '{' && !areNumbered(inner[0][row:row+1]) {
			rows[row] = indexCell(key.name)
		}
		for i, column := range own {
			rows[row] = append(rows[row], member{column.name, inner[i][row].value})
		}
	}
	return rows, true
}

func areNumbered(all []member) bool {
	return !slices.ContainsFunc(all, func(m member) bool { return strings.Trim(m.name, "0123456789") != "" })
}

// indexCell keeps an index that does more than number the rows.
func indexCell(label string) []member {
	quoted, _ := json.Marshal(label) // Any string can be marshalled.
	return []member{{"index", quoted}}
}

// splitRows reads orient="split", which has the names under columns, and an array for each row under data.
func splitRows(own []member) (rows [][]member, isTable bool) {
	parts := map[string][]member{}
	for _, m := range own {
		if m.value[0] != '[' || m.name != "columns" && m.name != "data" && m.name != "index" {
			return nil, false
		}
		parts[m.name] = members(m.value)
	}
	names, index := parts["columns"], parts["index"]
	for row, data := range parts["data"] {
		if data.value[0] != '[' {
			return nil, false
		}
		cells := members(data.value)
		if len(cells) != len(names) {
			return nil, false
		}
		for i := range cells {
			cells[i].name = jsonText(names[i].value)
		}
		if row < len(index) {
			label := jsonText(index[row].value)
			if _, err := strconv.Atoi(label); err != nil {
				cells = append(indexCell(label), cells...)
			}
		}
		rows = append(rows, cells)
	}
	return rows, names != nil
}
