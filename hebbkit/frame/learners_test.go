package frame_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

// wantTheEightPeople checks Welch's test of the people in three of the test files against R's.
func wantTheEightPeople(t *testing.T, df dataframe.DataFrame) {
	t.Helper()
	test := hebbkit.Welch(df, "rt", "arm")
	want.Numbers(t, test, "t", 5e-5, -0.4917)
	want.Numbers(t, test, "df", 5e-4, 4.007)
	want.Numbers(t, test, "p", 5e-5, 0.6486)
	want.Numbers(t, test, "n_a", 0, 4)
}

func TestAnIDCanBeCalledAnything(t *testing.T) {
	for _, name := range []string{"ppn", "pid", "vp", "person", "subj_idx", "code", "Versuchsperson"} {
		df := hebbkit.Rename(hebbkit.ReadCSV("testdata/unknown_id.csv"), "ppn", name)
		for call, err := range map[string]error{
			"Welch":       hebbkit.Welch(df, "rt", "arm").Err,
			"MannWhitney": hebbkit.MannWhitney(df, "rt", "arm").Err,
			"OneSample":   hebbkit.OneSample(df, "rt", 0).Err,
			"Summarise":   hebbkit.Summarise(df, "rt", "arm").Err,
			"Regress":     hebbkit.Regress(df, "rt ~ arm").Err,
			"ANOVA":       hebbkit.ANOVA(df, "rt ~ arm").Err,
			"Bootstrap":   hebbkit.Bootstrap(df, func(dataframe.DataFrame) float64 { return 1 }).Err,
			"Bars":        hebbkit.Plot(df).Bars("arm", "rt").Err(),
		} {
			t.Run(name+" "+call, func(t *testing.T) {
				want.Error(t, err, fmt.Sprintf("Unit(df, %q)", name))
				want.Error(t, err, "Unit(df)")
			})
		}
		wantTheEightPeople(t, hebbkit.Unit(df, name))
		want.Text(t, hebbkit.Welch(hebbkit.Unit(df), "rt", "arm"), "counted", "96 rows")
		want.NoError(t, hebbkit.Average(df, "arm").Err)
	}
}

func TestAnEmptyOrConstantIDNamesNobody(t *testing.T) {
	df := hebbkit.ReadCSV("testdata/blank_public_id.csv")
	wantTheEightPeople(t, df)
	wantTheEightPeople(t, hebbkit.Label(df, "participant", "anonymous"))
	want.Text(t, hebbkit.Welch(df, "rt", "arm"), "counted", "8 participants")
}

func TestAnIDOnOneRowNamesItsFile(t *testing.T) {
	wantTheEightPeople(t, hebbkit.ReadCSV("testdata/id_on_one_row"))
}

func TestRowsWithNoIDAreNotEachAPerson(t *testing.T) {
	df := hebbkit.Rename(hebbkit.ReadCSV("testdata/unknown_id.csv"), "ppn", "participant")
	want.Error(t, hebbkit.Welch(hebbkit.Recode(df, "participant", 101, nil), "rt", "arm").Err, "missing in 12 rows")
}

// cases simulates an ordinary table, which has a row for each case, sorted by its groups.
func cases(random *rand.Rand, kinds, size int) dataframe.DataFrame {
	table := hebbkit.NewTable("kind", "island", "sex", "dose", "year", "length", "mass", "age")
	for kind := range kinds {
		for i := range size {
			dose, male := i*3/size, i%2
			length := math.Round(190 + 10*float64(kind) + 4*float64(dose+male) + 6*random.NormFloat64())
			table.Add(
				[]string{"red", "green", "blue"}[kind], []string{"north", "south", "east"}[(kind+i*2/size)%3],
				[]string{"f", "m"}[male], []float64{0.5, 1, 2}[dose], 2007+i*6/size%3,
				int(length), 50*int(length/2+6*random.NormFloat64()), 18+random.IntN(12),
			)
		}
	}
	return table.Frame()
}

func TestOrdinaryTablesAreNotRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		for _, df := range []dataframe.DataFrame{cases(random, 2, 30), cases(random, 3, 50), cases(random, 3, 110)} {
			for _, result := range []dataframe.DataFrame{
				hebbkit.Welch(df, "mass", "kind"),
				hebbkit.Welch(df, "length", "sex"),
				hebbkit.Summarise(df, "mass"),
				hebbkit.Correlate(df, "mass", "length"),
				hebbkit.Regress(df, "mass ~ length + kind"),
				hebbkit.ANOVA(df, "length ~ kind * dose"),
			} {
				want.NoError(t, result.Err)
				if counted := result.Col("counted").Elem(0).String(); !strings.HasSuffix(counted, " rows") {
					t.Errorf("counted %s", counted)
				}
			}
		}
	}
}

func TestOneTableNeverMixesPeopleAndRows(t *testing.T) {
	df := hebbkit.ReadCSV(want.File(t, "a.csv", "participant,group,v\n1,a,1\n1,a,3\n2,a,5\n3,b,1\n3,b,2\n3,b,6\n"))
	summary := hebbkit.Summarise(df, "v", "group")
	want.Text(t, summary, "counted", "2 participants", "1 participant")
	want.Numbers(t, summary, "n", 0, 2, 1)
	want.Numbers(t, summary, "mean", 0, 3.5, 3)
	for _, lone := range []dataframe.DataFrame{
		summary, hebbkit.OneSample(df, "v", 0, "group"), hebbkit.Plot(df).Bars("group", "v").Numbers(),
	} {
		if low := hebbkit.Numbers(lone, "ci_low"); math.IsNaN(low[0]) || !math.IsNaN(low[1]) {
			t.Errorf("the intervals start at %v, and one person should have none", low)
		}
	}
	want.Text(t, hebbkit.Summarise(df, "v", "participant"), "counted", "2 rows", "1 row", "3 rows")
}

func TestLagStaysWithinTheUnit(t *testing.T) {
	df := hebbkit.ReadCSV(want.File(t, "a.csv", "file,rt\na,1\na,2\nb,3\nb,4\n"))
	want.Numbers(t, hebbkit.Lag(hebbkit.Unit(df, "file"), "rt", 1), "rt_lag1", 0, math.NaN(), 1, math.NaN(), 3)
}

func TestAggregateDescribesRows(t *testing.T) {
	df := hebbkit.ReadCSV(want.File(t, "a.csv", "participant,rt\n1,1\n1,2\n1,3\n1,4\n2,10\n"))
	got := hebbkit.Aggregate(df, "mean(rt), median(rt), sd(rt), q75(rt), max(rt), n(rt)")
	for column, value := range map[string]float64{
		"mean_rt": 4, "median_rt": 3, "sd_rt": math.Sqrt(12.5), "q75_rt": 4, "max_rt": 10, "n_rt": 5,
	} {
		want.Numbers(t, got, column, 1e-12, value)
	}
	want.Error(t, hebbkit.Aggregate(df, "sem(rt)").Err, "Summarise")
}

func TestCorrelateSaysWhichCorrelationItIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	table := hebbkit.NewTable("participant", "a", "b")
	for person := range 8 {
		for trial := range 10 {
			table.Add(person, float64(10*person+trial), float64(trial-10*person)+0.3*random.NormFloat64())
		}
	}
	got := hebbkit.Correlate(table.Frame(), "a", "b")
	want.Text(t, got, "method", "pearson", "spearman", "pearson within", "spearman within")
	want.Numbers(t, got, "r", 0.01, -1, -1, 1, 1)
	want.Numbers(t, got, "n", 0, 8, 8, 8, 8)
}

func TestIDsThatStartAgainInEachGroupHaveOneRule(t *testing.T) {
	df := hebbkit.ReadCSV(want.File(t, "a.csv", "participant,group,v\n1,a,1\n2,a,3\n3,a,4\n1,b,3\n2,b,4\n3,b,9\n"))
	const remedy = `Unit(df, "group", "participant")`
	want.Error(t, hebbkit.Student(df, "v", "group").Err, remedy)
	want.Error(t, hebbkit.ANOVA(df, "v ~ group").Err, remedy)
	apart := hebbkit.Unit(df, "group", "participant")
	p := hebbkit.Numbers(hebbkit.Student(apart, "v", "group"), "p")
	want.Numbers(t, hebbkit.ANOVA(apart, "v ~ group"), "p", 1e-12, p...)
	same := hebbkit.Unit(df, "participant")
	p = hebbkit.Numbers(hebbkit.PairedBy(same, "v", "group"), "p")
	want.Numbers(t, hebbkit.ANOVA(same, "v ~ group"), "p", 1e-12, p...)
}

func TestIDsThatDifferInLeadingZerosStayApart(t *testing.T) {
	df := hebbkit.ReadCSV(want.File(t, "a.csv", "participant,v\n007,1\n7,2\nx,3\n"))
	want.Text(t, hebbkit.Recode(df, "participant", "x", 9), "participant", "007", "7", "9")
	ages := hebbkit.ReadCSV(want.File(t, "b.csv", "participant,age\n7,30\n"))
	want.Error(t, hebbkit.Merge(ages, df).Err, "007")
}

// everyAnswer asks every test and summary of a frame with the columns of [mixedDesign].
func everyAnswer(df dataframe.DataFrame) (answers []string) {
	meanOfY := func(df dataframe.DataFrame) float64 { return df.Col("y").Mean() }
	for _, result := range []dataframe.DataFrame{
		hebbkit.Student(df, "y", "group"),
		hebbkit.Student(df, "y", "condition"),
		hebbkit.Welch(df, "y", "group", "condition"),
		hebbkit.PairedBy(df, "y", "condition"),
		hebbkit.PairedBy(df, "y", "group"),
		hebbkit.Paired(df, "y", "x"),
		hebbkit.OneSample(df, "y", 0, "group"),
		hebbkit.MannWhitney(df, "y", "group"),
		hebbkit.Wilcoxon(df, "y", "x"),
		hebbkit.WilcoxonBy(df, "y", "condition"),
		hebbkit.Correlate(df, "y", "x"),
		hebbkit.Regress(df, "y ~ x * group"),
		hebbkit.Regress(df, "y ~ ."),
		hebbkit.Logistic(df, "hit ~ x + condition"),
		hebbkit.ANOVA(df, "y ~ group * condition"),
		hebbkit.Bootstrap(df, meanOfY),
		hebbkit.Summarise(df, "y", "condition"),
		hebbkit.Pick(hebbkit.Average(df, "condition"), "x", "y"),
		hebbkit.Aggregate(df, "median(y), sd(x)", "group"),
		hebbkit.Pick(hebbkit.Lag(df, "y", 1), "y_lag1"),
		hebbkit.Plot(df).Bars("group", "y").Colour("condition").Numbers(),
	} {
		if result.Err != nil {
			answers = append(answers, result.Err.Error())
		} else {
			answers = append(answers, fmt.Sprint(result.Records()))
		}
	}
	return answers
}

// mixedDesign simulates ten people, whom the first ID tells apart. Any other ID gathers them in pairs.
func mixedDesign(ids ...string) dataframe.DataFrame {
	random := rand.New(rand.NewPCG(3, 4))
	table := hebbkit.NewTable(append([]string{"group", "condition", "x", "y", "hit"}, ids...)...)
	for person := range 10 {
		own := random.NormFloat64()
		for trial := range 6 {
			row := []any{
				[]string{"a", "b"}[person%2], []string{"before", "after"}[trial%2],
				random.NormFloat64(), 3*own + random.NormFloat64(), random.IntN(2),
			}
			for i := range ids {
				row = append(row, person/(1+min(i, 1)))
			}
			table.Add(row...)
		}
	}
	return table.Frame()
}

func TestTheOrderOfColumnsNeverChangesAResult(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, ids := range [][]string{
		{}, {"participant"}, {"run"}, {"ppn"}, {"ppn", "family"}, {"id", "run"},
		{"subject", "participant_id"}, {"participant", "run", "experiment"},
	} {
		df := mixedDesign(ids...)
		first, names := everyAnswer(df), df.Names()
		for range 4 {
			random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
			for i, answer := range everyAnswer(hebbkit.Pick(df, names...)) {
				if answer != first[i] {
					t.Errorf("in the order %v, answer %d is\n%s\nand not\n%s", names, i, answer, first[i])
				}
			}
		}
	}
}

func TestRunsArePairedWhereverTheirColumnIs(t *testing.T) {
	df := hebbkit.ReadCSV("testdata/column_order.csv")
	reversed := df.Names()
	slices.Reverse(reversed)
	for _, df := range []dataframe.DataFrame{
		df, hebbkit.Pick(df, "condition", "run", "y"), hebbkit.Pick(df, reversed...),
	} {
		want.Numbers(t, hebbkit.PairedBy(df, "y", "condition"), "t", 5e-4, -8.638)
		want.Error(t, hebbkit.Student(df, "y", "condition").Err, "PairedBy")
	}
}

func TestAWideFrameSuggestsItsNearestColumns(t *testing.T) {
	names := []string{"reaction_time"}
	for i := range 210 {
		names = append(names, fmt.Sprint("question", i))
	}
	table := hebbkit.NewTable(names...)
	table.Add(slices.Repeat([]any{1}, len(names))...)
	err := hebbkit.Pick(table.Frame(), "reactiontime").Err
	want.Error(t, err, `Did you mean "reaction_time"?`)
	if listed := strings.Count(err.Error(), "question"); listed > 4 {
		t.Errorf("%d other columns are listed: %v", listed, err)
	}
}

// Sorting a frame scatters each learner's rows, and a part of it then meets the learners in another order.
func TestTheOrderOfRowsChangesNoLearnersMean(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	table := hebbkit.NewTable("participant", "side", "rt")
	for row := range 600 {
		table.Add(row/40, []string{"left", "right"}[row%2], random.Float64()+float64(row/40%4))
	}
	inOrder, scattered := table.Frame(), hebbkit.Sort(table.Frame(), "rt")
	for _, column := range []string{"n", "mean", "sd"} {
		summary := func(df dataframe.DataFrame) dataframe.DataFrame {
			return hebbkit.Sort(hebbkit.Summarise(df, "rt", "side"), "side")
		}
		want.Numbers(t, summary(scattered), column, 1e-12, hebbkit.Numbers(summary(inOrder), column)...)
	}
	want.Numbers(t, hebbkit.PairedBy(scattered, "rt", "side"), "p", 1e-12,
		hebbkit.Numbers(hebbkit.PairedBy(inOrder, "rt", "side"), "p")...)
}
