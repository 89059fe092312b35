package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// Each function here knows a way of writing from Python, and returns the Go that was meant, or else "".

func (d *draft) habitOfAssigning(name *ast.Ident, parent ast.Node) string {
	s, ok := parent.(*ast.AssignStmt)
	if !ok || s.Tok != token.ASSIGN || name.Pos() > s.TokPos {
		return ""
	}
	value, _, cut := strings.Cut(d.textOf(s.Rhs[0].Pos(), s.End()), "\n")
	if cut {
		value += " …"
	}
	return fmt.Sprintf("undefined: %s. In Go, = only changes a variable. To make a new one, write %s := %s",
		name.Name, d.textOf(s.Pos(), s.Lhs[len(s.Lhs)-1].End()), value)
}

func (d *draft) isFrame(expression ast.Expr) bool {
	t := d.TypeOf(expression)
	return t != nil && types.Unalias(t).String() == frameType
}

func (d *draft) habitOfIndexing(index *ast.IndexExpr) string {
	if !d.isFrame(index.X) {
		return ""
	}
	frame, column := types.ExprString(index.X), `"name"`
	if literal, ok := index.Index.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		column = literal.Value
	}
	return fmt.Sprintf("a frame takes no square brackets. For a column's numbers write hebbkit.Numbers(%s, %s), "+
		"for a frame of that column hebbkit.Pick(%[1]s, %[2]s), and for some rows use hebbkit.Where.", frame, column)
}

// pandasMethods has the call for each, with %s for the frame.
var pandasMethods = map[string]string{
	"head": "hebbkit.Head(%s, 5)", "shape": "%s.Dims()", "columns": "%s.Names()",
	"describe": "hebbkit.Describe(%s)", "info": "hebbkit.Describe(%s)", "dtypes": "hebbkit.Describe(%s)",
	"mean": `hebbkit.Mean(%s, "column")`, "groupby": `hebbkit.Summarise(%s, "column", "by")`,
	"query": `hebbkit.Where(%s, "column", value)`, "sort_values": `hebbkit.Sort(%s, "column")`,
	"value_counts": `hebbkit.Count(%s, "column")`, "to_csv": `hebbkit.Save("table.csv", %s)`,
	"plot": `hebbkit.Plot(%s).Lines("x", "y")`, "hist": `hebbkit.Plot(%s).Histogram("column")`,
}

func isSaving(method string) bool {
	return slices.Contains([]string{"save", "savefig"}, strings.ToLower(method))
}

func habitOfSaving(figure string) string {
	return fmt.Sprintf(`Save is a function, and no method: write hebbkit.Save("figure.png", %s)`, figure)
}

func (d *draft) habitOfSelecting(s *ast.SelectorExpr, typ string) string {
	subject, method := types.ExprString(s.X), s.Sel.Name
	if _, isName := s.X.(*ast.Ident); !isName {
		subject = "…"
	}
	if isSaving(method) && (strings.HasPrefix(typ, kitPath+"/chart.") || strings.HasPrefix(typ, kitPath+".")) {
		return habitOfSaving(subject)
	}
	if typ != frameType {
		return ""
	}
	if call := pandasMethods[strings.ToLower(method)]; call != "" {
		return fmt.Sprintf("a frame has no %s. Write "+call, method, subject)
	}
	for _, name := range d.kitNames() {
		if strings.EqualFold(name, method) {
			return fmt.Sprintf("a frame has no %s. The kit's verbs are functions: write hebbkit.%s(%s, …)",
				method, name, subject)
		}
	}
	return ""
}

func (d *draft) habitOfCalling(call *ast.CallExpr, e types.Error) string {
	at := slices.IndexFunc(call.Args, func(argument ast.Expr) bool { return argument.Pos() == e.Pos })
	if at < 0 {
		return ""
	}
	argument, mismatched := call.Args[at], strings.HasPrefix(e.Msg, "cannot use ")
	text := types.ExprString(argument)
	switch {
	case types.ExprString(call.Fun) == "len" && d.isFrame(argument):
		return fmt.Sprintf("len does not take a frame. For its rows write %s.Nrow(), and for its columns %[1]s.Ncol()",
			text)
	case mismatched && strings.Contains(e.Msg, " as dataframe.DataFrame value") && isSlice(d.TypeOf(argument)):
		return fmt.Sprintf(`%s takes a frame, and %s is a slice. To make a frame with it as the column x, `+
			`write dataframe.New(series.New(%[2]s, series.Float, "x"))`, types.ExprString(call.Fun), text)
	case mismatched && strings.Contains(e.Msg, "hebbkit.") && d.kitValueFor(argument) != "":
		return fmt.Sprintf("models and curricula are names, and not text. Write %s",
			d.withKitValues(types.ExprString(call.Fun), call))
	}
	return ""
}

func isSlice(t types.Type) bool {
	if t == nil {
		return false
	}
	_, is := t.Underlying().(*types.Slice)
	return is
}

// kitValueFor returns hebbkit.ManualGating for the text "manual-gating", or else "".
func (d *draft) kitValueFor(argument ast.Expr) string {
	literal, ok := argument.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value) // the parser has checked it
	text = strings.NewReplacer("-", "", "_", "", " ", "").Replace(text)
	for _, name := range d.kitNames() {
		if strings.EqualFold(name, text) {
			return "hebbkit." + name
		}
	}
	return ""
}

// withKitValues spells a call with the kit's own values in place of the texts that name them.
func (d *draft) withKitValues(function string, call *ast.CallExpr) string {
	var arguments []string
	for _, argument := range call.Args {
		arguments = append(arguments, cmp.Or(d.kitValueFor(argument), types.ExprString(argument)))
	}
	return function + "(" + strings.Join(arguments, ", ") + ")"
}

// withKitsNames spells a name that lacks its package. If it starts a call that trains, the call is mended too.
func (d *draft) withKitsNames(name *ast.Ident, parent ast.Node) string {
	call, ok := parent.(*ast.CallExpr)
	if !ok || call.Fun != name || len(call.Args) == 0 || d.kitValueFor(call.Args[0]) == "" {
		return "hebbkit." + name.Name
	}
	return d.withKitValues("hebbkit."+name.Name, call)
}
