package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/paper"
)

func figuresCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "figures [--out DIR]",
		Short: "Write the paper's figures, the numbers behind them, and a verdict on each claim",
		Args:  arguments(0),
	}
	out := cmd.Flags().String("out", "figures", "write to `DIR`")
	seed := cmd.Flags().Int("seed", 1, "seed of every random draw")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p := paper.New(hebbkit.Seed(*seed))
		kept := p.Kept(*out)
		if err := p.Write(*out); err != nil {
			return err
		}
		if err := p.Unavailable(); err != nil {
			cmd.PrintErrln("The human panels were left out:", err)
		}
		if kept != nil {
			cmd.Printf("Kept %s in %s as they were, with their human results, and wrote the rest.\n",
				strings.Join(kept, ", "), *out)
			return nil
		}
		cmd.Printf("Wrote figures 1 to 7 and claims.csv to %s. Claims: %s.\n", *out, p.Tally())
		return nil
	}
	return cmd
}
