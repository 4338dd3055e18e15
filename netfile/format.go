package netfile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bloomvine/bloomvine/internal/nostr"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/dot"
	"github.com/bloomvine/bloomvine/netfile/internal/events"
	"github.com/bloomvine/bloomvine/netfile/internal/gml"
	"github.com/bloomvine/bloomvine/netfile/internal/gpg"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/jsongraph"
	"github.com/bloomvine/bloomvine/netfile/internal/numbered"
	"github.com/bloomvine/bloomvine/netfile/internal/table"
	"github.com/bloomvine/bloomvine/netfile/internal/xmlgraph"
)

// A Format is a kind of network file.
type Format string

// The formats.
const (
	CSV          Format = "csv"
	TSV          Format = "tsv"
	EdgeList     Format = "edgelist" // separated by spaces
	AnyTable     Format = "table"
	Matrix       Format = "matrix" // a table whose cells are the statements
	XLSX         Format = "xlsx"
	GraphML      Format = "graphml"
	GEXF         Format = "gexf"
	GML          Format = "gml"
	DOT          Format = "dot"
	Pajek        Format = "pajek"
	MatrixMarket Format = "mtx"
	JSON         Format = "json"
	Nostr        Format = "nostr"
	GPG          Format = "gpg" // as gpg --with-colons --list-sigs prints
)

// ReadFormats lists what [Read] reads.
var ReadFormats = []Format{CSV, TSV, EdgeList, AnyTable, Matrix, XLSX, GraphML, GEXF, GML, DOT, Pajek, MatrixMarket, JSON, Nostr, GPG}

// TableFormats lists those that are tables, and so what [ReadPairs] reads.
var TableFormats = []Format{CSV, TSV, EdgeList, AnyTable, Matrix, XLSX}

// adjacencyLists are known only so that they can be refused: a small one can pass for an edge list.
const adjacencyLists Format = "adjacency lists"

var extensions = map[string]Format{
	".csv": CSV, ".tsv": TSV, ".graphml": GraphML, ".gexf": GEXF, ".gml": GML, ".dot": DOT, ".gv": DOT,
	".mtx": MatrixMarket, ".json": JSON, ".jsonl": JSON, ".ndjson": JSON,
	".graph": adjacencyLists, ".metis": adjacencyLists, ".adjlist": adjacencyLists, ".lgl": adjacencyLists,
}

// FormatOfPath returns the format that a file's extension, before any such as ".gz", stands for, or nothing.
func FormatOfPath(path string) Format {
	return extensions[filepath.Ext(input.PlainName(strings.ToLower(path)))]
}

// ContextOfPath returns the context that a file goes to by default: its name up to the first dot.
func ContextOfPath(path string) model.Context {
	name, _, _ := strings.Cut(strings.TrimLeft(filepath.Base(path), "."), ".")
	if context, err := model.ParseContext(name); err == nil {
		return context
	}
	return model.DefaultContext
}

type signature struct {
	format Format
	start  *regexp.Regexp
}

var signatures = sync.OnceValue(func() []signature {
	const (
		comments = `(?:\s|[#%][^\r\n]*[\r\n])*`
		dotGap   = `(?:\s|(?:#|//)[^\r\n]*[\r\n]|/\*(?s:.*?)\*/)*`
	)
	return []signature{
		{GraphML, regexp.MustCompile(`^\s*<(?:[?!]|(?i:graphml|gexf|html)\b)`)}, // the root element decides
		{JSON, regexp.MustCompile(`^\s*(?:\{\s*["}]|\[\s*[\[\]{"])`)},
		{GPG, regexp.MustCompile(`^(?:\s|gpg: [^\r\n]*[\r\n]|tru:[^\r\n]*[\r\n])*(?:pub|sec):[a-z-]?:\d*:\d*:[0-9A-Fa-f]{16}:`)},
		{MatrixMarket, regexp.MustCompile(`^\s*(?i)%+\s*MatrixMarket`)},
		{Pajek, regexp.MustCompile(`^` + comments + `(?i)\*(?:network|vertices)\b`)},
		{DOT, regexp.MustCompile(`^` + dotGap + `(?i)(?:strict\s+)?(?:di)?graph\b\s*(?:"(?:[^"\\]|\\.)*"|[^\s{,;]*)` + dotGap + `\{(?:[^'}]|\}\s*$)`)},
		{GML, regexp.MustCompile(`^` + comments + `(?:\w+\s+(?:"[^"]*"|[\d.]+)` + comments + `){0,9}graph\s*\[`)},
	}
})

// An unreadFormat is recognised only to be refused by name, since it would otherwise be taken for a table.
type unreadFormat struct {
	name  string
	start *regexp.Regexp
}

var unreadFormats = sync.OnceValue(func() []unreadFormat {
	return []unreadFormat{
		{"GDF, the format of GUESS", regexp.MustCompile(`^\s*(?i)nodedef>`)},
		{"UCINET's DL format", regexp.MustCompile(`^\s*(?i)dl[\s,]+n[rcm]?\s*=?\s*\d`)},
		{"NetDraw's VNA format", regexp.MustCompile(`^\s*(?i)\*(?:node|tie) data`)},
		{"a DIMACS graph", regexp.MustCompile(`^(?:c(?: [^\n]*)?\r?\n)*p (?:edge|sp|max|min|col|asn|tw) +\d+ +\d+`)},
		{"a LEDA graph", regexp.MustCompile(`^(?:#[^\n]*\n)*LEDA\.GRAPH`)},
		{"a Tulip graph", regexp.MustCompile(`^\s*\(tlp `)},
		{"a Mermaid diagram", regexp.MustCompile(`^\s*(?:graph|flowchart) (?:TB|TD|BT|LR|RL);?\s[^{]*?--`)},
		{"a graph in the graph6 family of formats", regexp.MustCompile(`^>>(?:graph|sparse|digraph)6<<`)},
	}
})

// checkIsRead refuses a text that starts like one of the unreadFormats.
func checkIsRead(head []byte) error {
	for _, f := range unreadFormats() {
		if f.start.Match(head) {
			return input.NotRead(f.name, "save it as GraphML or CSV")
		}
	}
	return nil
}

// detectFormat goes by the content, since extensions are often wrong. Failing that, the
// extension of a structured format picks the reader that can say what is wrong.
func detectFormat(head []byte, path string) Format {
	for _, s := range signatures() {
		if s.start.Match(head) {
			return s.format
		}
	}
	if format := FormatOfPath(path); format != "" && format != CSV && format != TSV {
		return format
	}
	return AnyTable
}

// The readers of the formats. A table is told which separators to choose among.
var (
	tables    = map[Format][]table.Separator{AnyTable: nil, Matrix: nil, XLSX: nil, CSV: {table.Semicolons, table.Commas}, TSV: {table.Tabs}, EdgeList: {table.Spaces}}
	documents = map[Format]func(*input.Text, *collect.Document) error{
		GraphML: xmlgraph.Read, GEXF: xmlgraph.Read, GML: gml.Read, DOT: dot.Read,
		Pajek: numbered.ReadPajek, MatrixMarket: numbered.ReadMatrixMarket, JSON: jsongraph.Read, Nostr: events.Read, GPG: gpg.Read,
	}
)

func (o Options) forTable(text *input.Text) (table.Options, error) {
	separators, isTable := tables[cmp.Or(o.Format, AnyTable)]
	if o.Separator != "" {
		separators = slices.DeleteFunc(slices.Clone(table.Separators), func(s table.Separator) bool { return s.String() != string(o.Separator) })
	}
	switch {
	case !isTable:
		return table.Options{}, fmt.Errorf("the format %.40q is not one of a table", o.Format)
	case o.Separator != "" && len(separators) == 0:
		return table.Options{}, fmt.Errorf("the separator %.40q is not known", o.Separator)
	case o.Format == XLSX && text.Sheet == "":
		return table.Options{}, model.ChoiceErrorf("this is not a workbook").Offer("read it as what it is", model.OptionFormat.Unset())
	}
	return table.Options{
		Separators: separators, Columns: o.Columns, Header: o.Header == WithHeader, NoHeader: o.Header == NoHeader, Matrix: o.Format == Matrix, LayoutOnly: o.LayoutOnly,
	}, nil
}

// readFormat takes the path, which may be empty, only for its extension.
func readFormat(text *input.Text, path string, options Options, into *collect.File) error {
	if options.Format == "" && (text.Sheet != "" || options.Separator != "") {
		options.Format = AnyTable
	} else if options.Format == "" {
		if err := checkIsRead(text.Head); err != nil {
			return err
		}
		options.Format = detectFormat(text.Head, path)
	}
	if options.Format == JSON && nostr.Starts(text.Head) {
		options.Format = Nostr
	}
	switch _, isTable := tables[options.Format]; {
	case isTable:
		layout, err := options.forTable(text)
		if err != nil {
			return err
		}
		return table.ReadEdges(text, layout, into)
	case options.Format == adjacencyLists:
		return model.AtLine(1, model.ChoiceErrorf("the extension marks an adjacency list, such as METIS writes, which is not read").
			Offer("if each row is one edge, read it", model.OptionFormat.Set(string(AnyTable))))
	case documents[options.Format] == nil:
		return fmt.Errorf("the format %.40q is not known", options.Format)
	case options.Columns != nil:
		return model.ChoiceErrorf("a list of columns is for tables, and this is %s", options.Format).
			Offer("choose among its attributes", model.OptionWeight.Ask(""), model.OptionTime.Ask(""), model.OptionColumns.Unset())
	}
	if options.LayoutOnly {
		return nil
	}
	document := &collect.Document{File: into}
	if err := documents[options.Format](text, document); err != nil {
		return err
	}
	return document.Flush()
}
