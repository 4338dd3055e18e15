package netfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
)

// Options settle what a network file leaves open. The zero value suits most files.
type Options struct {
	TableOptions
	// Format is told from the content if it is empty.
	Format Format
	// Weight and Time each name the column or attribute to read, or are [None].
	Weight, Time string
	Levels       Levels
	// MinWeight leaves out trust that is weaker. Distrust always stays.
	MinWeight model.Weight
	// Undirected makes every edge mutual.
	Undirected bool
	// Names replace the numeric ids of the users.
	Names *Names
	// Context takes all edges, whatever a context column says.
	Context model.Context
}

// None, as [Options.Weight] or [Options.Time], ignores what the file has for it.
const None = "none"

// A File is what [Read] found.
type File struct {
	// Networks has one entry for each context, in the order of their first rows.
	Networks []*model.Network
	Report   Report
}

// A reading is the state that the readers of all formats share.
type reading struct {
	Options
	text    *text
	weights weightReader
	times   timeReader
	roles   map[string]role
	report  Report

	// unnamed is the context of the edges that name none.
	unnamed    model.Context
	collectors []*collector
	byContext  map[string]*collector
	last       *collector
	lastName   string
}

// Read reads a whole network file, plain or gzipped. Its path, which is empty
// for standard input, names the context unless the file or the options do.
func Read(ctx context.Context, source io.Reader, path string, options Options) (*File, error) {
	text, err := openText(ctx, source, options.Encoding)
	if err != nil {
		return nil, err
	}
	defer text.close()
	r := &reading{
		Options: options, text: text, weights: weightReader{levels: options.Levels}, roles: map[string]role{},
		unnamed: cmp.Or(options.Context, contextOfPath(path)), byContext: map[string]*collector{},
	}
	err = r.readFormat(path)
	if err == nil {
		// A damaged gzip file shows only at its end.
		_, err = io.Copy(io.Discard, text)
	}
	if err := cmp.Or(ctx.Err(), r.weights.err(), err); err != nil {
		return nil, err
	}
	return r.finish()
}

// collectorFor takes the name of a context, or nothing.
func (r *reading) collectorFor(name string) (*collector, error) {
	if r.last != nil && name == r.lastName {
		return r.last, nil
	}
	context, err := model.ParseContext(cmp.Or(name, string(r.unnamed)))
	if err != nil {
		return nil, fmt.Errorf("the context: %w", err)
	}
	c := r.byContext[string(context)]
	if c == nil {
		if len(r.collectors) == maxContexts {
			return nil, errTooMany("contexts", maxContexts)
		}
		c = newCollector(model.Context(strings.Clone(string(context))))
		if len(r.collectors) == 0 {
			c.useNumbers()
		}
		r.collectors, r.byContext[string(c.Network.Context)] = append(r.collectors, c), c
	}
	r.last, r.lastName = c, name
	return c, nil
}

func (r *reading) finish() (*File, error) {
	if err := r.checkOptionsApplied(); err != nil {
		return nil, err
	}
	file := &File{}
	var skipped model.Skipped
	var mutual, weak int
	for _, c := range r.collectors {
		network := c.Network // a copy, which lets go of the builder's index
		if r.Names != nil {
			if err := r.Names.apply(&network, &r.report); err != nil {
				return nil, err
			}
		}
		if r.MinWeight > 0 {
			weak += leaveOutWeak(&network, r.MinWeight)
		}
		skipped.SelfLoops += c.Skipped.SelfLoops
		skipped.ZeroWeights += c.Skipped.ZeroWeights
		mutual += c.mutual
		file.Networks = append(file.Networks, &network)
	}
	r.report.Skip(skipped.SelfLoops, "row", "from a user to themselves")
	r.report.Skip(skipped.ZeroWeights, "row", "of weight 0")
	r.report.Skip(weak, "row", fmt.Sprintf("of trust below %v", r.MinWeight))
	r.noteChoices(file.Networks, mutual)
	if len(file.Networks) == 0 {
		return nil, errors.New("there are no users and no edges")
	}
	file.Report = r.report
	return file, nil
}

// checkOptionsApplied keeps a misspelt name from leaving every weight at 1.
func (r *reading) checkOptionsApplied() error {
	unread := cmp.Or(strings.Join(r.report.Ignored[:min(len(r.report.Ignored), maxListed)], ", "), "nothing")
	switch {
	case r.weights.given == 0 && (r.Levels != nil || r.Weight != "") && r.Weight != None:
		return fmt.Errorf("no edge has a weight for --weight or --levels to read; besides the names, the file has %s", unread)
	case r.Time != "" && r.Time != None && !slices.ContainsFunc(r.report.Used, func(u Use) bool { return u.Field == "time" }):
		return fmt.Errorf("no edge has a time for --time to read; besides the names, the file has %s", unread)
	}
	return nil
}

func (r *reading) noteChoices(networks []*model.Network, mutual int) {
	if mutual > 0 {
		r.report.note(Plural(mutual, "undirected edge") + " read as mutual")
	}
	if r.weights.given > 0 && r.weights.missing > 0 {
		r.report.note(Plural(r.weights.missing, "edge") + " without a weight given 1")
	}
	// Days 25,569 to 73,050 of a spreadsheet are the years 1970 to 2099.
	notSerial := func(e model.Edge) bool { return !(25569 <= e.Time.Seconds() && e.Time.Seconds() <= 73050) }
	if len(networks) > 0 && len(networks[0].Edges) > 0 && !slices.ContainsFunc(networks[0].Edges, notSerial) {
		r.report.note("the times look like a spreadsheet's day numbers, but are read as Unix seconds: only their order is right")
	}
}
