package frame_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"pgregory.net/rapid"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/want"
)

const visits = "participant,day,key,rt\n007,1,j,0.5\n2,1,f,\n007,2,,1.5\n2,2,j,2\n007,3,j,4\n"

func TestVerbsWorkedOutByHand(t *testing.T) {
	df := hebbkit.ReadCSV(want.File(t, "a.csv", visits))
	ages := tableOf([]string{"participant", "age", "day"}, []any{7, 30, "Monday"}, []any{nil, 1, ""})
	short := func(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
		return hebbkit.Pick(df, columns...)
	}
	wide := hebbkit.Spread(df, "day", "rt", "participant")
	for expected, got := range map[string]dataframe.DataFrame{
		"slow\nfalse\nNA\ntrue\ntrue\ntrue\n": short(
			hebbkit.Derive(df, "slow", func(r hebbkit.Row) bool { return r.Number("rt") > 1 }), "slow",
		),
		"rt\n1\n-1\n3\n4\n8\n": short(hebbkit.Derive(df, "rt", func(r hebbkit.Row) int {
			if r.Missing("rt") {
				return -1
			}
			return int(2 * r.Number("rt"))
		}), "rt"),
		"day\n1\n2\n": short(hebbkit.Filter(df, func(r hebbkit.Row) bool {
			return r.Number("rt") < 3 && r.Text("key") == "j"
		}), "day"),
		"day,rt_lag1\n1,\n1,\n2,0.5\n2,\n3,1.5\n": short(hebbkit.Lag(df, "rt", 1),
			"day", "rt_lag1"),
		"day,day_lead1\n1,3\n1,\n2,\n2,\n3,\n": short(hebbkit.Lag(df, "day", -1, "key"),
			"day", "day_lead1"),
		"key,day\n1,1\n0,1\n,2\n1,2\n1,3\n": short(
			hebbkit.Recode(df, "key", "j", 1, "f", 0), "key", "day",
		),
		"day\nfirst\nfirst\n2\n2\n<NA>\n": short(
			hebbkit.Recode(df, "day", 1, "first", 3, nil), "day",
		),
		"key\nf\nj\nnone\nf\nf\n": short(
			hebbkit.Recode(df, "key", "j", "f", "f", "j", nil, "none"), "key",
		),
		"participant,key,day,rt\n007,1,j,0.5\n": hebbkit.Head(
			hebbkit.Rename(df, "day", "key", "key", "day"), 1,
		),
		"participant,1,2,3\n007,0.5,1.5,4\n2,,2,\n": wide,
		`participant,"d",rt` + "\n007,\"2\",1.5\n007,\"3\",4\n2,\"2\",2\n": hebbkit.Head(
			hebbkit.Stack(short(wide, "participant", "2", "3"), "d", "rt", "2", "3"), 3,
		),
		"day,age,day_right\n1,30,Monday\n1,,\n": hebbkit.Head(
			short(hebbkit.Merge(df, ages, "participant"), "day", "age", "day_right"), 2,
		),
		"age,rt\n30,0.5\n30,1.5\n30,4\n1,\n": short(
			hebbkit.Merge(ages, df, "participant"), "age", "rt",
		),
		"key,n\nj,3\nf,1\n,1\n": hebbkit.Count(df, "key"),
		"n\n5\n":                hebbkit.Count(df),
		"n_rt,sum_rt,max_day\n4,8,3\n": hebbkit.Aggregate(df,
			"n(rt), sum(rt), max(day)"),
		"participant,q25_rt,median_rt\n007,1,1.5\n2,2,2\n": hebbkit.Aggregate(df,
			"q25(rt), median(rt)", "participant"),
		"column,type,n,missing,distinct,commonest,q25\nparticipant,text,5,0,2,007,\nday,whole,5,0,,,1\n" +
			"key,text,4,1,2,j,\nrt,number,4,1,,,1.25\n": short(hebbkit.Describe(df),
			"column", "type", "n", "missing", "distinct", "commonest", "q25"),
		"participant,rt\n007,4\n2,2\n": hebbkit.Apply(df, func(own dataframe.DataFrame) dataframe.DataFrame {
			return short(hebbkit.Head(hebbkit.Sort(own, "-rt"), 1), "rt")
		}, "participant"),
		"participant\n007\n7\n": hebbkit.Concat(short(hebbkit.Head(df, 1), "participant"),
			short(hebbkit.Head(ages, 1), "participant")),
		"key\nf\nj\nj\nj\n<NA>\n": short(hebbkit.Sort(df, "key"), "key"),
	} {
		if got.Err != nil || asCSV(t, got) != expected {
			t.Errorf("got %v\nwant\n%s", got, expected)
		}
	}
	want.Error(t, hebbkit.Spread(hebbkit.Where(df, "key", "j"), "key", "rt", "participant").Err, "rows 1 and 3")
	want.Error(t, hebbkit.Merge(df, df, "key").Err, "repeats too")
	want.Error(t, hebbkit.Merge(df, ages).Err, "no row has the same")
	want.Error(t, hebbkit.Recode(df, "key", "J", 1).Err, `has no "J"; it has "j"`)
	want.Error(t, hebbkit.Rename(df, "day", "rt").Err, "two columns")
	want.Error(t, hebbkit.Aggregate(df, "mode(rt)").Err, "no summary")
	want.Error(t, hebbkit.Filter(df, func(r hebbkit.Row) bool { return r.Number("key") > 0 }).Err, "holds text")
}

func everyVerb(df dataframe.DataFrame, column string) []dataframe.DataFrame {
	return []dataframe.DataFrame{
		hebbkit.Derive(df, "new", func(r hebbkit.Row) string { return r.Text(column) }),
		hebbkit.Filter(df, func(r hebbkit.Row) bool { return !r.Missing(column) }),
		hebbkit.Lag(df, column, 1), hebbkit.Lag(df, "rt", 1, column), hebbkit.Recode(df, column, 1, 2),
		hebbkit.Rename(df, column, "new"), hebbkit.Pick(df, column),
		hebbkit.Spread(df, column, "rt"), hebbkit.Stack(df, "name", "value", column),
		hebbkit.Merge(df, df, "participant", column), hebbkit.Count(df, column),
		hebbkit.Aggregate(df, "mean("+column+")"), hebbkit.Apply(df, hebbkit.Describe, column),
		hebbkit.Sort(df, column), hebbkit.Where(df, column, 1, 2), hebbkit.Lowest(df, column),
		hebbkit.Regress(df, "rt ~ "+column),
		hebbkit.Correlate(df, "rt", column),
		hebbkit.Wilcoxon(df, "rt", column),
		hebbkit.Holm(hebbkit.Rename(hebbkit.Head(df, 1), "rt", "p"), column),
		hebbkit.Bootstrap(df, func(dataframe.DataFrame) float64 { return 1 }, column),
	}
}

func TestVerbsNameAWrongColumnAndLeaveTheirInputAlone(t *testing.T) {
	df := hebbkit.ReadCSV(want.File(t, "a.csv", visits))
	for _, got := range everyVerb(df, "dya") {
		want.Error(t, got.Err, `no column "dya"`)
	}
	for _, got := range everyVerb(hebbkit.ReadCSV("absent.csv"), "day") {
		want.Error(t, got.Err, "absent.csv")
	}
	for i, got := range slices.Concat(everyVerb(df, "day"), everyVerb(hebbkit.Head(df, 0), "day")) {
		if got.Err != nil {
			t.Errorf("verb %d: %v", i, got.Err)
		}
		for cell := range got.Nrow() * got.Ncol() {
			got.Elem(cell/got.Ncol(), cell%got.Ncol()).Set(9)
		}
	}
	if asCSV(t, df) != visits {
		t.Errorf("the input became %v", df)
	}
}

func TestSortAndQuantilesAgreeWithThePlainWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(
			rapid.OneOf(rapid.Float64(),
				rapid.SampledFrom([]float64{math.NaN(), 0, math.Copysign(0, -1), -1, 1, math.Inf(1), math.Inf(-1)})),
			1,
			200,
		).Draw(t, "values")
		table := hebbkit.NewTable("v", "row")
		order := make([]float64, len(values))
		sign := rapid.SampledFrom([]string{"", "-"}).Draw(t, "sign")
		for i, v := range values {
			table.Add(v, i)
			order[i] = float64(i)
		}
		slices.SortStableFunc(order, func(a, b float64) int {
			if x, y := values[int(a)], values[int(b)]; sign == "" && !math.IsNaN(x) && !math.IsNaN(y) {
				return cmp.Compare(x, y)
			}
			return cmp.Compare(values[int(b)], values[int(a)]) // which puts NaN last
		})
		if got := hebbkit.Numbers(hebbkit.Sort(table.Frame(), sign+"v"), "row"); !slices.Equal(got, order) {
			t.Fatalf("got %v, want %v", got, order)
		}
		sorted := slices.Sorted(slices.Values(slices.DeleteFunc(values, math.IsNaN)))
		median := hebbkit.Numbers(hebbkit.Summarise(table.Frame(), "v"), "median")[0]
		if len(sorted)%2 == 1 && median != sorted[len(sorted)/2] {
			t.Fatalf("the median of %v is not %v", sorted, median)
		}
	})
}
