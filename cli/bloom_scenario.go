package cli

import (
	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/lab"
)

func (a *app) bloomScenarioCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "scenario",
		Short:   "Simulate two uses of a Bloom filter: declined offers, and a cache guard",
		Example: "  bloomvine bloom scenario offers\n  bloomvine bloom scenario cache",
	}
	cmd.AddCommand(a.offersCommand(), a.cacheCommand())
	return cmd
}

func (a *app) offersCommand() *cobra.Command {
	offers := lab.DefaultOffers()
	cmd := &cobra.Command{
		Use:   "offers",
		Short: "Never repeat a declined offer, with a filter for each customer",
		Long: `On each visit a site draws offers at random until one is not in the customer's
filter, and shows it. The customer declines nine in ten, and those go in the filter.
No declined offer can be repeated; the price is the offers wrongly withheld.`,
		Example: "  bloomvine bloom scenario offers --visits 500 --bits 8192",
		PreRunE: func(*cobra.Command, []string) error { return offers.Validate() },
		RunE: func(cmd *cobra.Command, _ []string) error {
			bar := a.Progress("Simulating")
			r, err := offers.Run(cmd.Context())
			if bar.Stop(); err != nil {
				return err
			}
			return a.Record(
				console.Named("shown", console.Int(r.Shown)),
				console.Named("declined", console.Int(r.Declined)),
				console.Named("repeated", console.Int(r.Repeated)),
				console.Named("rightly_withheld", console.Int(r.RightlyWithheld)),
				console.Named("wrongly_withheld", console.Int(r.WronglyWithheld)),
				console.Named("wrongly_withheld_rate", shareCell(r.WronglyWithheldRate())),
				console.Named("empty_visits", console.Int(r.EmptyVisits)),
			)
		},
	}
	amountFlag(cmd, &offers.Customers, "customers", "the customers")
	amountFlag(cmd, &offers.Catalogue, "offers", "the offers to draw from")
	amountFlag(cmd, &offers.Visits, "visits", "the visits of each customer")
	addFilterFlags(cmd, &offers.Filter.Bits, &offers.Filter.Hashes, &offers.Filter.Hash)
	cmd.Flags().Uint64Var(&offers.Seed, "seed", 0, "make the random choices from the seed `N`")
	return cmd
}

func (a *app) cacheCommand() *cobra.Command {
	cache := lab.DefaultCache()
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Guard a slow report store, with the right test and a mistaken one",
		Long: `Put the same requests to a store of reports under three guards. The right one skips
the lookup if any of the key's bits is clear. The mistaken one skips it only if all
are. A lookup is saved or wasted when the report is absent; none may be missed.`,
		Example: "  bloomvine bloom scenario cache --reports 8000 --hashes 4",
		PreRunE: func(*cobra.Command, []string) error { return cache.Validate() },
		RunE: func(cmd *cobra.Command, _ []string) error {
			bar := a.Progress("Simulating")
			results, err := cache.Run(cmd.Context())
			if bar.Stop(); err != nil {
				return err
			}
			table := a.Table("guard", "found", "missed", "saved", "wasted", "rate").WithHeader()
			for _, r := range results {
				table.Row(console.Text(r.Guard).Shown(r.Guard.Title()), console.Int(r.Found), console.Int(r.Missed),
					console.Int(r.Saved), console.Int(r.Wasted), shareCell(r.WastedRate()))
			}
			return table.End()
		},
	}
	amountFlag(cmd, &cache.Reports, "reports", "the reports in the store")
	amountFlag(cmd, &cache.Requests, "requests", "the requests")
	cmd.Flags().Var(parsedFlag[float64]{&cache.StoredShare, "RATE", parseShare}, "stored", "the share of requests that are for stored reports")
	addFilterFlags(cmd, &cache.Filter.Bits, &cache.Filter.Hashes, &cache.Filter.Hash)
	cmd.Flags().Uint64Var(&cache.Seed, "seed", 0, "make the random choices from the seed `N`")
	return cmd
}
