// Package source finds what a user has named (a file, standard input or a fixture), reads it, and says how it was read.
package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"runtime"
	"slices"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/trust"
)

// A Network says where a network is, and how to read it.
type Network struct {
	// Name is the path of a file, the name of a fixture if there is no such file, or "-" for standard input.
	Name string
	// Files opens the paths. If it is nil, they start from this process's folder, and there is no standard input.
	Files caller.Files
	// Context takes the network. If it is empty, the file or the fixture names the contexts.
	Context model.Context
	Reading netfile.Options
	// NamesFile is the path of a file that names the users, who have numbers in the network.
	NamesFile string
	// NamesColumns says which of its columns hold the ids and the names, where it does not tell.
	NamesColumns []string
	// LabelsFile and LabelsColumns are the same for labels.
	LabelsFile    string
	LabelsColumns []string
	Fixture       fixtures.Options
	Build         trust.BuildMode
	// DropRows leaves [Loading.Networks] out, which only a replay needs. They take twice the memory of the graphs.
	DropRows bool
}

// A Loading is a network that has been read and not yet stored, so it also serves as a preview.
type Loading struct {
	// Source names where it came from, in a way that holds in any folder.
	Source string
	// Networks holds the rows as they came, and Graphs what they settle into. Each has one entry for a context.
	Networks []*model.Rows
	Graphs   []*model.Graph
	// Start is a user whom a fixture suggests looking at first. A file suggests nobody.
	Start  model.Name
	Report model.ReadReport
	// Build says which maps to store.
	Build trust.BuildMode
}

// Read reads a whole network and stores nothing. Progress may be nil; it is
// called from any goroutine, but not after Read returns.
func Read(ctx context.Context, from Network, progress model.ProgressFunc) (*Loading, error) {
	report, detach := detachable(progress)
	defer detach()
	loading, err := from.read(ctx, report)
	if err != nil {
		return nil, err
	}
	loading.Build = from.Build
	report(model.Progress{Stage: "Sorting"})
	for _, network := range loading.Networks {
		loading.Graphs = append(loading.Graphs, network.Settle())
	}
	if loading.countRepeats(); from.DropRows {
		loading.dropRows()
	}
	return loading, ctx.Err()
}

// dropRows frees a large network's rows at once, so that storing it takes their memory and no more.
func (l *Loading) dropRows() {
	const large = 1 << 20
	isLarge := slices.ContainsFunc(l.Networks, func(rows *model.Rows) bool { return rows.Len() > large })
	if l.Networks = nil; isLarge {
		runtime.GC()
	}
}

func (s Network) read(ctx context.Context, progress model.ProgressFunc) (*Loading, error) {
	s.Files = orDisk(s.Files)
	info, err := s.Files.Stat(s.Name)
	if fixture, ok := fixtures.Find(s.Name); ok && (err != nil || info.Mode.IsDir()) {
		if s.Reading.LayoutOnly {
			return &Loading{}, nil
		}
		progress(model.Progress{Stage: "Generating"})
		loading, err := s.build(fixture)
		if err == nil {
			err = s.Reading.Until.Apply(loading.Networks, &loading.Report)
		}
		if err != nil {
			return nil, err
		}
		return loading, s.readLabels(ctx, nil, loading)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && s.Name == fixtures.CampaignName:
		return nil, model.ChoiceErrorf("%s is a relation, not a network", s.Name).Offer("load it", model.OptionLoadRelation.Set(s.Name))
	case errors.Is(err, fs.ErrNotExist):
		return nil, model.ChoiceErrorf("%q is neither a file nor a built-in network", s.Name).Offer("list those", model.OptionListFixtures.Set(""))
	case err == nil && info.Mode.IsDir():
		return nil, fmt.Errorf("%q is a folder, not a file", s.Name)
	}
	return s.readFile(ctx, info, progress)
}

func (s Network) readFile(ctx context.Context, info caller.Info, progress model.ProgressFunc) (*Loading, error) {
	if s.Fixture != (fixtures.Options{}) {
		return nil, model.ChoiceErrorf("only a built-in network takes a number of users or a seed").
			Offer("read the file", model.OptionUsers.Unset(), model.OptionSeed.Unset())
	}
	options := s.Reading
	options.Context = s.Context
	if s.NamesFile != "" {
		err := s.readBeside(ctx, s.NamesFile, func(r io.Reader) (err error) {
			options.Names, err = netfile.ReadNames(ctx, r, netfile.Options{Encoding: options.Encoding, Columns: s.NamesColumns})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	loading, path := &Loading{Source: info.Path}, s.Name
	if s.Name == caller.Stdin {
		loading.Source, path = caller.NameOf(s.Name), ""
	}
	err := readFile(ctx, s.Files, s.Name, progress, func(r io.Reader) error {
		file, err := netfile.Read(ctx, r, path, options)
		if err == nil {
			loading.Networks, loading.Report = file.Networks, file.Report
		}
		return err
	})
	if err != nil {
		return loading, err
	}
	return loading, s.readLabels(ctx, options.Names, loading)
}

func (s Network) readLabels(ctx context.Context, names *netfile.Names, loading *Loading) error {
	if s.LabelsFile == "" || s.Reading.LayoutOnly {
		return nil
	}
	return s.readBeside(ctx, s.LabelsFile, func(r io.Reader) error {
		return netfile.ReadLabels(ctx, r, netfile.Options{Encoding: s.Reading.Encoding, Columns: s.LabelsColumns, Names: names}, loading.Networks...)
	})
}

// An OtherFileError is a fault in a file of names or labels, and not in the network's own file.
type OtherFileError struct{ error }

func (e OtherFileError) Unwrap() error { return e.error }

func (s Network) readBeside(ctx context.Context, path string, read func(io.Reader) error) error {
	if err := readFile(ctx, s.Files, path, nil, read); err != nil {
		return OtherFileError{err}
	}
	return nil
}

func (s Network) build(fixture fixtures.Fixture) (*Loading, error) {
	if s.Reading.Until = (model.Until{}); s.NamesFile != "" || !reflect.ValueOf(s.Reading).IsZero() {
		return nil, fmt.Errorf("%s is built in, so the options for reading a file do not apply", fixture.Name)
	}
	built, err := fixture.Build(s.Fixture)
	if err != nil {
		return nil, err
	}
	networks, contexts := make([]*model.Rows, len(built)), make([]model.Context, len(built))
	for i, network := range built {
		networks[i], contexts[i] = network.Rows(), network.Context
	}
	loading := &Loading{Source: fixture.Name, Networks: networks, Start: fixture.Start, Report: model.ReadReport{Format: "built-in network"}}
	switch at := slices.Index(contexts, s.Context); {
	case s.Context == "":
	case len(networks) == 1:
		networks[0].Context = s.Context
	case at >= 0:
		loading.Networks = networks[at : at+1]
	default:
		return nil, fmt.Errorf("%s has the contexts %s; pick one of those, or none to have them all", fixture.Name, format.Quoted(contexts, " and "))
	}
	return loading, nil
}

// Contexts lists where the network goes.
func (l *Loading) Contexts() []model.Context {
	contexts := make([]model.Context, len(l.Graphs))
	for i, g := range l.Graphs {
		contexts[i] = g.Context
	}
	return contexts
}

// Into stores the network, all or nothing. Progress is as for [Read].
func (l *Loading) Into(ctx context.Context, engine *trust.Engine, mode trust.LoadMode, progress model.ProgressFunc) ([]trust.Loaded, error) {
	progress.Report("Storing", 0, 0)
	return l.load(ctx, engine, trust.LoadOptions{Mode: mode, Build: l.Build, Progress: progress})
}

// Try returns what [Loading.Into] would, and stores nothing.
func (l *Loading) Try(ctx context.Context, engine *trust.Engine, mode trust.LoadMode) ([]trust.Loaded, error) {
	return l.load(ctx, engine, trust.LoadOptions{Mode: mode, Build: l.Build, DryRun: true})
}

func (l *Loading) load(ctx context.Context, engine *trust.Engine, options trust.LoadOptions) ([]trust.Loaded, error) {
	graphs, err := l.graphsFor(engine, options.Mode)
	if err == nil && options.Mode == trust.LoadReplace {
		err = l.checkReplaces(engine)
	}
	if err != nil {
		return nil, err
	}
	return engine.Load(ctx, graphs, options)
}

// checkReplaces keeps an empty file, such as a failed export leaves, from emptying a context.
func (l *Loading) checkReplaces(engine *trust.Engine) error {
	for _, g := range l.Graphs {
		if l.Report.Format == "" || g.Len()+len(g.Withdrawals())+len(g.Lists()) > 0 {
			continue
		}
		if old, err := engine.Stats(g.Context); err == nil && old.Trusts+old.Distrusts > 0 {
			return fmt.Errorf("the file has no statements, so it does not replace the %s of %q; drop the context to empty it", format.Count(old.Trusts+old.Distrusts), g.Context)
		}
	}
	return nil
}
