package frame

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/series"

	"hebbkit.local/hebbkit/stats"
)

// The arithmetic within a formula, as in log(rt) or I(x^2).

func (p *formulaParser) column(name string) Column {
	found, err := Columns(p.df, name)
	if err != nil {
		p.fail("%w", err)
		return p.constant(0)
	}
	p.columns = append(p.columns, name)
	return found[0]
}

func (p *formulaParser) constant(v float64) Column {
	return Column{Numbers: slices.Repeat([]float64{v}, p.df.Nrow())}
}

func (p *formulaParser) numbers(c Column) []float64 {
	if c.kind == series.String {
		p.fail("%w", errText(c))
		return p.constant(0).Numbers
	}
	if c.Boolean() {
		return numbersOf(c.pack())
	}
	return c.Numbers
}

// apply refuses a result that is no number, which would otherwise pass for a missing value.
func (p *formulaParser) apply(name string, a, b Column, operate func(x, y float64) float64) Column {
	xs, ys := p.numbers(a), p.numbers(b)
	for row, x := range xs {
		v := operate(x, ys[row])
		if math.IsNaN(x + ys[row]) {
			v = math.NaN()
		} else if math.IsNaN(v) {
			p.fail("%s is undefined in row %d, for %v", name, row+1, x)
		}
		xs[row] = v
	}
	return Column{Numbers: xs}
}

func (p *formulaParser) arithmetic() Column {
	for c := p.quotient(); ; {
		switch {
		case p.take("+"):
			c = p.apply("+", c, p.quotient(), func(x, y float64) float64 { return x + y })
		case p.take("-"):
			c = p.apply("-", c, p.quotient(), func(x, y float64) float64 { return x - y })
		default:
			return c
		}
	}
}

func (p *formulaParser) quotient() Column {
	for c := p.power(); ; {
		switch {
		case p.take("*"):
			c = p.apply("*", c, p.power(), func(x, y float64) float64 { return x * y })
		case p.take("/"):
			c = p.apply("/", c, p.power(), func(x, y float64) float64 { return x / y })
		default:
			return c
		}
	}
}

func (p *formulaParser) power() Column {
	if p.take("-") {
		return p.apply("-", p.power(), p.constant(0), func(x, _ float64) float64 { return -x })
	}
	c := p.value()
	if p.take("^") {
		return p.apply("^", c, p.power(), math.Pow)
	}
	return c
}

func (p *formulaParser) value() Column {
	token := p.next()
	if token == "(" {
		defer p.expect(")")
		return p.arithmetic()
	}
	if v, err := strconv.ParseFloat(token, 64); err == nil && token[0] <= '9' {
		return p.constant(v)
	}
	if !p.take("(") {
		return p.column(strings.Trim(token, "`"))
	}
	c := p.arithmetic()
	p.expect(")")
	function := map[string]func(float64) float64{
		"log":   math.Log,
		"log2":  math.Log2,
		"log10": math.Log10,
		"exp":   math.Exp,
		"sqrt":  math.Sqrt,
		"abs":   math.Abs,
	}[token]
	switch token {
	case "I":
		return c
	case "factor", "as.factor", "C":
		return c.asFactor()
	case "scale":
		d := stats.Describe(p.numbers(c))
		function = func(x float64) float64 { return (x - d.Mean) / d.SD }
	}
	if function == nil {
		p.fail("no function %q; there are log, log2, log10, exp, sqrt, abs, scale, factor and I", token)
		return c
	}
	return p.apply(token, c, p.constant(0), func(x, _ float64) float64 { return function(x) })
}

// asFactor keeps the numbers, by which the levels are ordered.
func (c Column) asFactor() Column {
	c.Text, c.kind = c.Strings(), series.String
	return c
}
