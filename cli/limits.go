package cli

import (
	"errors"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/trust"
)

// addRowLimitFlag adds --limit, for which 0 is no limit.
func addRowLimitFlag(cmd *cobra.Command, limit *int, usage string) {
	cmd.Flags().VarP(parsedFlag[int]{limit, "N", parseLimit}, "limit", "n", usage)
}

// firstN applies --limit to some rows.
func firstN[S ~[]E, E any](rows S, limit int) S {
	if limit == 0 {
		return rows
	}
	return rows[:min(limit, len(rows))]
}

// addLimitFlags adds --min-vouchers and --max-warnings.
func addLimitFlags(cmd *cobra.Command, limits *trust.Limits) {
	cmd.Flags().Var(parsedFlag[int]{&limits.MinVouchers, "N", parseLimit}, "min-vouchers",
		"outside the viewer's trustmap, keep only users with at least `N` vouchers")
	cmd.Flags().Var(parsedFlag[trust.Maximum]{&limits.MaxWarnings, "N", func(word string) (trust.Maximum, error) {
		n, err := parseLimit(word)
		return trust.AtMost(n), err
	}}, "max-warnings", "outside the viewer's trustmap, keep only users with at most `N` warnings")
	hideDefault(cmd, "max-warnings")
}

func parseLimit(word string) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 {
		return 0, errors.New("it must be a whole number, 0 or more")
	}
	return min(n, math.MaxInt32-1), nil
}

// noteHidden tells a person how many users the limits left out.
func (a *app) noteHidden(hidden int) {
	if hidden > 0 && a.ForPerson() {
		a.Notef("The limits on vouchers and warnings left out %s.", format.Counted(hidden, "user"))
	}
}
