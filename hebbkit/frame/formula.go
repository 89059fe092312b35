package frame

import (
	"cmp"
	"fmt"
	"math"
	mathbits "math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/internal/work"
)

// A term is a set of a formula's variables, a bit for each. The intercept is the empty set.
type term uint64

func (t term) has(variable int) bool { return t>>variable&1 == 1 }

// A formula is one of R's, with its variables worked out for every row.
type formula struct {
	response  Column
	variables []Column // text for a factor
	terms     []term   // by their number of variables, as in R
	columns   []string // those of the frame that it reads
	random    []randomTerm
	// styles are those of the variables that the formula gives one.
	styles map[int]style
}

// A randomTerm, such as (1 + x | participant), gives each combination of some variables its own effects.
type randomTerm struct {
	terms        []term
	grouping     term
	uncorrelated bool
}

// A style says how a variable enters a model.
type style struct {
	sum       bool   // a factor's levels are set against their mean
	reference string // or else against this one, and by default against the first
	covariate bool   // numbers are not taken as levels in an ANOVA
}

// question is what a model of the formula asks of a frame.
func (f formula) question(by []string) Question {
	q := Question{Measures: []Column{f.response}, By: by, Uncertainty: true}
	for _, r := range f.random {
		q.Grouped = append(q.Grouped, strings.Split(f.name(r.grouping), ":")...)
	}
	q.Compared = work.Without(f.columns, q.Grouped...)
	return q
}

func (f formula) variablesOf(t term) (own []Column) {
	for v, c := range f.variables {
		if t.has(v) {
			own = append(own, c)
		}
	}
	return own
}

func (f formula) name(t term) string {
	return strings.Join(work.Each(f.variablesOf(t), func(c Column) string { return c.Name }), ":")
}

const mostColumns = 1000

// A formulaParser reads by recursive descent. After an error it has no tokens left.
type formulaParser struct {
	formula
	df          dataframe.DataFrame
	tokens      []string
	noIntercept bool
	err         error
}

var formulaToken = sync.OnceValue(func() *regexp.Regexp {
	const quoted = "`[^`]+`" + `|"[^"]+"|'[^']+'`
	const number, name = `(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\b`, `[\pL\pN_.]+`
	return regexp.MustCompile(quoted + "|" + number + "|" + name + `|\S`)
})

func parseFormula(df dataframe.DataFrame, text string) (formula, error) {
	const longest = 2000
	p := &formulaParser{df: df, tokens: formulaToken().FindAllString(text, -1)}
	p.styles = map[int]style{}
	switch {
	case df.Err != nil:
		return formula{}, df.Err
	case len(p.tokens) > longest:
		p.fail("it has more than %d parts", longest)
	case !slices.Contains(p.tokens, "~"):
		p.fail(`it needs a ~, as in "rt ~ level * group"`)
	case strings.Contains(text, "Error("):
		p.fail("leave out Error(), since rows are grouped by learner anyway")
	case strings.Contains(text, "**"):
		p.fail("write ^ for a power")
	}
	p.response = p.named(p.arithmetic)
	p.expect("~")
	p.columns = nil // those of the response are not compared
	p.terms = p.model(true)
	if p.take("|") {
		p.fail("a random term goes in brackets of its own, as in y ~ x + (1 | participant)")
	} else if len(p.tokens) > 0 {
		p.fail("%q is out of place; a name with spaces or signs goes in `backquotes`", p.tokens[0])
	}
	if slices.ContainsFunc(p.variables, func(c Column) bool { return c.Name == p.response.Name }) {
		p.fail("%s is on both sides", p.response.Name)
	} else if len(p.terms) == 0 {
		p.fail("it has no terms")
	}
	if p.err != nil {
		return formula{}, fmt.Errorf("formula %q: %w", text, p.err)
	}
	return p.formula, nil
}

func (p *formulaParser) fail(format string, args ...any) {
	p.err, p.tokens = cmp.Or(p.err, fmt.Errorf(format, args...)), nil
}

func (p *formulaParser) take(token string) bool {
	found := len(p.tokens) > 0 && p.tokens[0] == token
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *formulaParser) next() string {
	if len(p.tokens) == 0 {
		p.fail("it ends too soon")
		return ""
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *formulaParser) expect(token string) {
	if got := p.next(); got != token {
		p.fail("%q stands where %q should; a name with spaces or signs goes in `backquotes`", got, token)
	}
}

func union(a, b []term) []term {
	for _, t := range b {
		if !slices.Contains(a, t) {
			a = append(slices.Clip(a), t)
		}
	}
	return a
}

func (p *formulaParser) cross(a, b []term) (both []term) {
	for _, x := range a {
		for _, y := range b {
			both = union(both, []term{x | y})
			if len(both) > mostColumns {
				p.fail("it has more than %d terms", mostColumns)
				return nil
			}
		}
	}
	return both
}

// model reads the terms of the right side, or those before the bar of a random term, and sorts them as R does.
func (p *formulaParser) model(mayHaveRandom bool) []term {
	outer := p.noIntercept
	p.noIntercept = false
	terms := p.sum(mayHaveRandom)
	if !p.noIntercept {
		terms = union([]term{0}, terms)
	}
	p.noIntercept = outer
	slices.SortStableFunc(terms, func(a, b term) int {
		return mathbits.OnesCount64(uint64(a)) - mathbits.OnesCount64(uint64(b))
	})
	return terms
}

// atRandomTerm reports whether a bracket opens here that has a bar in it.
func (p *formulaParser) atRandomTerm() bool {
	depth := 0
	for _, token := range p.tokens {
		switch token {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth <= 0 || token == "|" {
			return depth == 1
		}
	}
	return false
}

func (p *formulaParser) randomTerm() {
	p.expect("(")
	terms := p.model(false)
	p.expect("|")
	uncorrelated := p.take("|")
	for _, grouping := range p.product() {
		p.random = append(p.random, randomTerm{terms, grouping, uncorrelated})
	}
	p.expect(")")
	if len(terms) == 0 {
		p.fail("a random term has no effects")
	}
}

func (p *formulaParser) sum(mayHaveRandom bool) (terms []term) {
	for removes := p.take("-"); ; {
		switch {
		case mayHaveRandom && !removes && p.atRandomTerm():
			p.randomTerm()
		case p.take("0"):
			p.noIntercept = !removes
		case p.take("1"):
			p.noIntercept = removes
		case removes:
			unwanted := p.product()
			terms = slices.DeleteFunc(terms, func(t term) bool { return slices.Contains(unwanted, t) })
		default:
			terms = union(terms, p.product())
		}
		removes = p.take("-")
		if !removes && !p.take("+") {
			return terms
		}
	}
}

func (p *formulaParser) product() []term {
	terms := p.interaction()
	for {
		switch {
		case p.take("*"):
			others := p.interaction()
			terms = union(union(terms, others), p.cross(terms, others))
		case p.take("/"):
			var all term
			for _, t := range terms {
				all |= t
			}
			terms = union(terms, p.cross([]term{all}, p.interaction()))
		default:
			return terms
		}
	}
}

func (p *formulaParser) interaction() []term {
	terms := p.operand()
	if p.take("^") {
		order, err := strconv.Atoi(p.next())
		if err != nil || order < 1 || len(terms) == 1 {
			p.fail("^ crosses several terms, as in (a + b + c)^2; for a square, write I(x^2)")
		}
		for base, i := terms, 1; i < min(order, len(base)); i++ {
			terms = union(terms, p.cross(terms, base))
		}
	}
	if p.take(":") {
		return p.cross(terms, p.interaction())
	}
	return terms
}

func (p *formulaParser) operand() (terms []term) {
	switch {
	case p.atRandomTerm():
		p.fail("a random term can only be added to the others, with +")
	case p.take("("):
		defer p.expect(")")
		return p.sum(false)
	case p.atStyled():
		return []term{p.styled()}
	case p.take("."):
		for _, name := range slices.Sorted(slices.Values(work.Without(p.df.Names(), p.response.Name, UnitColumn))) {
			terms = append(terms, p.variable(p.column(name)))
		}
		return terms
	}
	return []term{p.variable(p.named(p.value))}
}

// atStyled reports whether a call starts here that gives a column a [style].
func (p *formulaParser) atStyled() bool {
	if len(p.tokens) < 4 || p.tokens[1] != "(" {
		return false
	}
	return p.tokens[0] == "relevel" || p.tokens[0] == "covariate" || p.tokens[0] == "C" && p.tokens[3] == ","
}

// styled reads C(a, sum), relevel(a, "level") or covariate(x). The style holds wherever else the variable stands.
func (p *formulaParser) styled() term {
	function := p.next()
	p.expect("(")
	c := p.named(p.arithmetic)
	var s style
	if function == "covariate" {
		c, s.covariate = Column{Name: c.Name, Numbers: p.numbers(c)}, true
	} else {
		c = c.asFactor()
		p.expect(",")
		if p.take("ref") {
			p.expect("=")
		}
		s.reference = strings.Trim(p.next(), "\"'`")
	}
	if function == "C" {
		if !strings.EqualFold(strings.TrimPrefix(s.reference, "contr."), "sum") {
			p.fail(`the codings are C(%[1]s, sum) and relevel(%[1]s, "level")`, c.Name)
		}
		s = style{sum: true}
	}
	p.expect(")")
	own := p.variable(c)
	v := mathbits.TrailingZeros64(uint64(own))
	if earlier, found := p.styles[v]; found && earlier != s {
		p.fail("%s is coded in two ways", c.Name)
	}
	if p.err == nil {
		p.variables[v], p.styles[v] = c, s
	}
	return own
}

func (p *formulaParser) variable(c Column) term {
	at := slices.IndexFunc(p.variables, func(v Column) bool { return v.Name == c.Name })
	if at < 0 {
		at, p.variables = len(p.variables), append(p.variables, c)
	}
	if at >= 64 {
		p.fail("it has more than 64 variables")
	}
	return 1 << at
}

// named calls what is read by its own spelling.
func (p *formulaParser) named(read func() Column) Column {
	before := p.tokens
	c := read()
	c.Name = strings.ReplaceAll(strings.Join(before[:len(before)-len(p.tokens)], ""), "`", "")
	if slices.ContainsFunc(c.Numbers, func(v float64) bool { return math.IsInf(v, 0) }) {
		p.fail("%s is infinite in some rows; leave them out with Where", c.Name)
	}
	return c
}
