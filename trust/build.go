package trust

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// A BuildMode says which maps a load stores. Those that were stored before a merge stay so in any case.
type BuildMode int

const (
	// BuildAuto is [BuildAll] if the network is small or sparse, and otherwise [BuildNone].
	BuildAuto BuildMode = iota
	// BuildAll stores every map. It refuses a load whose maps would hold more than [MaxLoadEntries].
	BuildAll
	// BuildNone leaves each map unbuilt until its user makes a change, or [Engine.BuildMap] is called.
	BuildNone
)

func (m BuildMode) String() string { return [...]string{"auto", "all", "none"}[m] }

// MaxLoadEntries is the most map entries that [BuildAll] creates.
const MaxLoadEntries int64 = 2_000_000_000

// Counting every map takes a step for each two-step path. That is worth it if the
// paths are few in all, or few beside the statements, which must be read anyway.
const (
	fewPaths          = 100_000_000
	pathsPerStatement = 200
)

func (next *nextContext) newBuild(ctx context.Context, options LoadOptions, meter *loadMeter) (Build, error) {
	g, header := next.graph, Header{Stats: next.loaded.Stats, Sorted: len(next.graph.Users)}
	header.Labels, header.Lists = len(g.Labels), len(g.Lists())
	for _, w := range g.Withdrawals() {
		if w.Time.Known() {
			header.Withdrawals++
		}
	}
	authors := authorsOf(g)
	build := Build{
		Header: header, Graph: g,
		Authors: func(stance Stance, user model.StoredID) []model.StoredID { return authors[stance].Of(user) },
		Stores:  func(model.StoredID) bool { return true },
	}
	if options.Build == BuildNone || options.Build == BuildAuto && isDense(g, authors[Trusting]) {
		build.Stores = func(viewer model.StoredID) bool { return next.wasStored != nil && next.wasStored[viewer] }
		build.Header.UnbuiltBelow, build.Header.Unbuilt = len(g.Users), len(g.Users)
		for _, stored := range next.wasStored {
			if stored {
				build.Header.Unbuilt--
			}
		}
		if build.Header.Unbuilt == 0 {
			build.Header.UnbuiltBelow = 0
		}
	}
	// Where no map is built, the trustmaps need not be packed at all.
	trusts := sync.OnceValue(func() *adjacency { return trustmapsOf(g) })
	bounds, entries := make([]int, len(g.Users)), int64(0)
	for viewer := range model.StoredID(len(bounds)) {
		if build.Stores(viewer) {
			bounds[viewer] = entriesBound(trusts(), viewer)
			entries += int64(bounds[viewer])
		}
	}
	meter.total += entries
	build.Entries = func(viewer model.StoredID) int { return bounds[viewer] }
	build.NewCounter = func() func(model.StoredID) model.Counts {
		c := newCounter(trusts())
		return func(viewer model.StoredID) model.Counts {
			meter.advance(bounds[viewer])
			return c.count(viewer)
		}
	}
	if options.Build == BuildAll && entries > MaxLoadEntries {
		return build, checkEntries(ctx, trusts(), options.Progress)
	}
	return build, nil
}

func isDense(g *model.Graph, followers *adjacency) bool {
	var paths int64
	for user := range followers.Len() {
		paths += int64(len(followers.Of(model.StoredID(user)))) * int64(g.Trusted(model.UserID(user)))
	}
	return paths > max(fewPaths, pathsPerStatement*int64(g.Len()))
}

// A TooManyEntriesError reports a load that [BuildAll] refuses.
type TooManyEntriesError struct {
	// Maps is how many of the Users' maps were enough to pass [MaxLoadEntries].
	Maps, Users int
}

func (e *TooManyEntriesError) Error() string {
	return fmt.Sprintf("storing every map would pass the limit of %s entries, which the first %s of the %s maps do already",
		format.Count(MaxLoadEntries), format.Count(e.Maps), format.Count(e.Users))
}

// checkEntries counts the maps' entries, until they pass the limit.
func checkEntries(ctx context.Context, trusts *adjacency, progress model.ProgressFunc) error {
	mapsAtOnce := max(1024, trusts.Len()/100)
	noDistrust := newAdjacency(trusts.Len(), 0)
	noDistrust.EndLists(trusts.Len())
	sizer, entries := newMapSizer(trusts, noDistrust), int64(0)
	for first := 0; first < trusts.Len(); first += mapsAtOnce {
		sizes, err := sizer.sizes(ctx, first, min(first+mapsAtOnce, trusts.Len()))
		if err != nil {
			return err
		}
		for i, size := range sizes {
			if entries += int64(size); entries > MaxLoadEntries {
				return &TooManyEntriesError{Maps: first + i + 1, Users: trusts.Len()}
			}
		}
		progress.ReportShare("Counting the entries", max(format.Share(first, trusts.Len()), format.Share(entries, MaxLoadEntries)))
	}
	return nil
}

// A loadMeter reports the progress of a load in steps of a thousandth.
type loadMeter struct {
	report model.ProgressFunc
	total  int64
	done   atomic.Int64
}

func (m *loadMeter) advance(entries int) {
	const steps = 1000
	if m.report == nil || entries == 0 {
		return
	}
	done := m.done.Add(int64(entries))
	if step := done * steps / m.total; step > (done-int64(entries))*steps/m.total {
		m.report.Report("Computing the maps", int(step), steps)
	}
}
