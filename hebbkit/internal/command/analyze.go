package command

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/spf13/cobra"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/report"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze FILE",
		Aliases: []string{"analyse"},
		Short:   "Analyse a table of trials and print CSV with a row per participant",
		Long: "Analyse people's test trials and print CSV with a row per participant.\n\n" +
			"FILE is a MAT-file of Flesch et al. (2018), or a table with a row per trial and the columns\n" +
			"participant, group, phase (train or test), task (1 or 2), x and y (1 to 5, or -2 to 2),\n" +
			"reward (on offer for accepting), choice (1 accept, 0 reject, empty if missed) and optionally\n" +
			"rt (seconds) or rt_ms. It may have 512 MB, five million trials and 100,000 participants.",
		Example: "  hebbkit analyze data/example_trials.csv --report report.html\n" +
			"  hebbkit analyze study.csv --column participant=subject --column choice=key_resp",
		Args: arguments(1),
	}
	mappings := cmd.Flags().StringArray("column", nil, "map our name for a column to the file's, as `ours=theirs`; repeat for more")
	page := cmd.Flags().String("report", "", "also write a page of plots and group tests to `FILE.html`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		columns, err := parseColumns(*mappings)
		if err != nil {
			return err
		}
		if sameFile(args[0], *page) {
			return fmt.Errorf("the report would overwrite the trials in %s; give it another name", args[0])
		}
		people := hebbkit.ReadTrials(args[0], columns)
		behaviour := people.Behaviour()
		if behaviour.Err != nil {
			return behaviour.Err
		}
		if cmd.Flags().Changed("report") {
			if err := report.Save(*page, filepath.Base(args[0]), people); err != nil {
				return err
			}
		}
		warnOfMissingConditions(cmd, behaviour)
		return hebbkit.WriteCSV(cmd.OutOrStdout(), behaviour)
	}
	return cmd
}

func parseColumns(mappings []string) (hebbkit.Columns, error) {
	columns := hebbkit.Columns{}
	for _, mapping := range mappings {
		ours, theirs, ok := strings.Cut(mapping, "=")
		if !ok {
			return nil, fmt.Errorf("--column %q needs our name and the file's, as in choice=resp", mapping)
		}
		if _, twice := columns[ours]; twice {
			return nil, fmt.Errorf("%s is mapped twice", ours)
		}
		columns[ours] = theirs
	}
	return columns, nil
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
		if incomplete++; incomplete <= named {
			cmd.PrintErrf("hebbkit: participant %q is missing %v of the 50 test conditions, which are left out\n", ids[i], missing)
		}
	}
	if incomplete > named {
		cmd.PrintErrf("hebbkit: %d more participants are missing conditions; see the column missing_conditions\n", incomplete-named)
	}
}
