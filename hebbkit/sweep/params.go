package sweep

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hebbkit.local/hebbkit/network"
)

// A param is an exported number of a rule's struct, by its name in frames.
type param string

func (f param) String() string         { return string(f) }
func (f param) get(s *Settings) any    { return s.Params[string(f)] }
func (f param) set(s *Settings, v any) { s.Params[string(f)] = v.(float64) }

// Param sets a parameter of a [Rule]: an exported number of its struct, such as
// Decay or ReplayRate, which frames name decay and replay_rate.
// The details are at hebbkit.Param.
func Param(name string, values ...float64) Setting {
	o := option{field: param(snakeCase(name))}
	if kitsOwn(o.field.String()) {
		o.err = fmt.Errorf("%s is a setting of the kit, and so no parameter of a rule: "+
			"use that setting, or rename the rule's field", o.field)
	}
	for _, v := range values {
		o.values = append(o.values, v)
		if o.err == nil {
			o.err = within(o.field.String(), v, -huge, huge)
		}
	}
	return o
}

// onlyMinibatch are names that a trial-by-trial rule is free to take.
var onlyMinibatch = strings.Fields("epochs batch per_class pretrained convolutions filters rotator encoder context " +
	"gain schedule buffer aperture dropout weight_penalty")

func kitsOwn(name string) bool {
	return slices.ContainsFunc(fields, func(f kitField) bool { return f.String() == name }) &&
		!slices.Contains(onlyMinibatch, name)
}

// snakeCase turns ReplayRate into replay_rate.
func snakeCase(name string) string {
	var snake strings.Builder
	lower := false
	for _, r := range strings.TrimSpace(name) {
		if lower && unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
		lower = unicode.IsLower(r) || unicode.IsDigit(r)
	}
	return snake.String()
}

// eachParam visits the parameters of a rule, and returns the rule with whatever visit set.
func eachParam(rule network.Rule, visit func(name param, number reflect.Value)) network.Rule {
	if rule == nil {
		return nil
	}
	copied := reflect.New(reflect.TypeOf(rule)).Elem() // a struct passed by value could not be set
	copied.Set(reflect.ValueOf(rule))
	if s := reflect.Indirect(copied); s.Kind() == reflect.Struct {
		for _, f := range reflect.VisibleFields(s.Type()) {
			v, err := s.FieldByIndexErr(f.Index)
			if name := snakeCase(f.Name); err == nil && v.CanSet() && (v.CanFloat() || v.CanInt()) && !kitsOwn(name) {
				visit(param(name), v)
			}
		}
	}
	return copied.Interface().(network.Rule)
}

// chooseParams takes the defaults from a new rule.
func (p *Plan) chooseParams() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s failed in its learning rule: %v", p.Model, cause)
		}
	}()
	p.Params = map[string]float64{}
	eachParam(p.Model.rule(), func(name param, number reflect.Value) {
		value := number.Convert(reflect.TypeFor[float64]()).Float()
		if number.Kind() == reflect.Float32 { // the 0.1 that was typed, and not 0.10000000149
			value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', -1, 32), 64)
		}
		if value*0 != 0 { // no parameter, but a running minimum or the like
			return
		}
		p.Params[string(name)] = value
		p.choose(name)
		value = p.Params[string(name)]
		if number.CanInt() && (value != math.Round(value) || number.OverflowInt(int64(value))) {
			err = fmt.Errorf("%s = %v: it must be a whole number that fits its field", name, value)
		}
	})
	return err
}

// withParams sets those that the user chose. A new rule also gets any chosen for earlier training.
func (p *Plan) withParams(rule network.Rule, fresh bool) network.Rule {
	if len(p.Params) == 0 {
		return rule
	}
	return eachParam(rule, func(name param, number reflect.Value) {
		if p.chosen[name] != nil || fresh && slices.Contains(p.Given, string(name)) {
			number.Set(reflect.ValueOf(p.Params[string(name)]).Convert(number.Type()))
		}
	})
}

// ParamNames lists the parameters of the plans' rules.
func ParamNames(plans ...*Plan) (names []string) {
	for _, p := range plans {
		for i := 0; p != nil && i < len(p.applies); i++ {
			if name, ok := p.applies[i].(param); ok && !slices.Contains(names, string(name)) {
				names = append(names, string(name))
			}
		}
	}
	return names
}
