package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/spf13/cobra"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/table"
	"hebbkit.local/hebbkit/report"
	"hebbkit.local/hebbkit/study"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze FILE...",
		Aliases: []string{"analyse"},
		Short:   "Analyse tables of trials and print CSV with a row per participant",
		Long: "Analyse people's test trials and print CSV with a row per participant.\n\n" +
			"Each FILE is a table (text, .xlsx or JSON), a folder of them or a pattern, with a row per trial.\n" +
			"Our columns are participant, x and y (the features' levels), choice (1 accept, 0 reject, empty\n" +
			"if missed), and one of reward (on offer for accepting), answer (the right one) or correct.\n" +
			"Optional are group, phase (train, test or practice), task, and rt (seconds) or rt_ms.\n" +
			"The files may have 512 MB, five million trials and 100,000 participants.\n" +
			"FILE may also be a MAT-file of Flesch et al. (2018).",
		Example: "  hebbkit analyze data/example_trials.csv --report report.html\n" +
			"  hebbkit analyze study/ --column choice=key_resp.keys --recode choice:j=accept --where screen=response",
	}
	var o dataset.Options
	flags := cmd.Flags()
	mappings := flags.StringArray("column", nil,
		"map our name for a column to the files', as `ours=theirs`; repeat for more")
	recodings := flags.StringArray("recode", nil,
		"say what a value in one of our columns stands for, as `ours:old=new`")
	conditions := flags.StringArray("where", nil,
		"keep the rows with a value in one of the files' columns, as `theirs=value`")
	flags.StringArrayVar(&o.Missing, "missing", nil, "another `mark` for a missing value")
	flags.IntVar(&o.Header, "header", 0, "the `row` of the column names, if it is not found")
	flags.StringVar(&o.Sheet, "sheet", "", "the `name` of a workbook's sheet")
	flags.IntVar(&o.LastRow, "last-row", 0, "the `row` at which the table ends")
	flags.StringVar(&o.Separator, "separator", "", "the `character` between cells")
	flags.StringVar(&o.Decimal, "decimal", "", "the decimal `mark`, a point or a comma")
	flags.StringVar(&o.Encoding, "encoding", "", "the `name` of the files' encoding, such as windows-1250")
	flags.StringArrayVar(&o.Text, "text", nil, "a `column` to keep as text")
	page := flags.String("report", "", "also write a page of plots and group tests to `FILE.html`")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return arguments(1)(cmd, paths)
		}
		if err := parseOptions(&o, *mappings, *recodings, *conditions); err != nil {
			return err
		}
		found, _ := table.Find(paths) // reading them reports any fault
		if at := slices.IndexFunc(found, func(file string) bool { return sameFile(file, *page) }); at >= 0 {
			return fmt.Errorf("the report would overwrite the trials in %s; give it another name", found[at])
		}
		people := study.ReadTrials(paths, o)
		behaviour := people.Behaviour()
		if behaviour.Err != nil {
			return behaviour.Err
		}
		if flags.Changed("report") {
			title := filepath.Base(paths[0])
			if len(paths) > 1 {
				title += fmt.Sprintf(" and %d more", len(paths)-1)
			}
			if err := report.Save(*page, title, people); err != nil {
				return err
			}
		}
		warnOfMissingConditions(cmd, behaviour)
		return hebbkit.WriteCSV(cmd.OutOrStdout(), behaviour)
	}
	return cmd
}

func parseOptions(o *dataset.Options, mappings, recodings, conditions []string) error {
	o.Columns = map[string]string{}
	o.Recode = map[string]map[string]string{}
	o.Where = map[string][]string{}
	for _, mapping := range mappings {
		ours, theirs, ok := strings.Cut(mapping, "=")
		if !ok {
			return fmt.Errorf("--column %q needs our name and the file's, as in choice=resp", mapping)
		}
		if _, twice := o.Columns[ours]; twice {
			return fmt.Errorf("%s is mapped twice", ours)
		}
		o.Columns[ours] = theirs
	}
	for _, recoding := range recodings {
		parts := regexp.MustCompile(`^([^:]+):(.*)=([^=]*)$`).FindStringSubmatch(recoding)
		if parts == nil {
			return fmt.Errorf("--recode %q needs our column, the file's value and ours, as in choice:j=accept",
				recoding)
		}
		ours := strings.ToLower(parts[1])
		if o.Recode[ours] == nil {
			o.Recode[ours] = map[string]string{}
		}
		if _, twice := o.Recode[ours][parts[2]]; twice {
			return fmt.Errorf("%q in %s is recoded twice", parts[2], ours)
		}
		o.Recode[ours][parts[2]] = parts[3]
	}
	for _, condition := range conditions {
		theirs, value, ok := strings.Cut(condition, "=")
		if !ok || theirs == "" {
			return fmt.Errorf("--where %q needs the file's column and a value, as in screen=response", condition)
		}
		o.Where[theirs] = append(o.Where[theirs], value)
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(files.Expand(a))
	second, errB := os.Stat(files.Expand(b))
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func warnOfMissingConditions(cmd *cobra.Command, behaviour dataframe.DataFrame) {
	const named = 10
	ids, incomplete := behaviour.Col("participant").Records(), 0
	for i, missing := range hebbkit.Numbers(behaviour, "missing_conditions") {
		if missing == 0 {
			continue
		}
		incomplete++
		if incomplete <= named {
			cmd.PrintErrf("hebbkit: participant %q is missing %v of the test conditions, which are left out\n",
				ids[i], missing)
		}
	}
	if incomplete > named {
		cmd.PrintErrf("hebbkit: %d more participants are missing conditions; see the column missing_conditions\n",
			incomplete-named)
	}
}
