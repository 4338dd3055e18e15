package collect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A Document gathers a file that declares its nodes apart from its edges. Only
// at its end is it known what the users are called, and which edges are mutual.
type Document struct {
	*File
	Nodes []Node
	Edges []Edge
	// IDs gives the position in Nodes of each id, as edges refer to it.
	IDs model.Index[string]
	// Directed holds for the edges of [DefaultDirection].
	Directed bool
	// IDsAreNames is set if a node says [IDIsName], or the labels do not tell all nodes apart. They are then kept as labels.
	IDsAreNames bool
}

// A Node is a user to be. One that is not Declared has only been named by an edge.
type Node struct {
	ID, Label string
	Line      int
	Declared  bool
}

// An Edge runs between positions in [Document.Nodes].
type Edge struct {
	model.Edge
	Direction Direction
}

// A Direction says whether an edge is mutual.
type Direction uint8

// The directions.
const (
	DefaultDirection Direction = iota
	OneWay
	BothWays
	// Reversed runs from the second user to the first.
	Reversed
)

// DirectionOf returns [BothWays] if mutual, and else [OneWay].
func DirectionOf(mutual bool) Direction {
	if mutual {
		return BothWays
	}
	return OneWay
}

// ParseDirection reads the type of an edge, as Gephi, GEXF, Kumu and people with arrows spell it.
func ParseDirection(kind string) (Direction, error) {
	switch strings.ToLower(kind) {
	case "", "directed", "one-way", "one way", "unidirectional", "->", "-->", "→":
		return OneWay, nil
	case "undirected", "mutual", "both", "two-way", "two way", "bidirectional", "reciprocal", "--", "<->", "↔":
		return BothWays, nil
	case "<-", "<--", "←":
		return Reversed, nil
	}
	return 0, fmt.Errorf("the type of edge %.40q is neither directed nor undirected", kind)
}

// Node returns the position of the node with this id, adding it if it is new.
func (d *Document) Node(id string, line int) (model.UserID, error) {
	switch at, found := d.IDs.Find(id); {
	case found:
		return at, nil
	case len(id) > 2*model.MaxNameBytes:
		return 0, model.AtLine(line, fmt.Errorf("the id %.24q… is longer than the limit of %d bytes", id, 2*model.MaxNameBytes))
	case len(d.Nodes) == input.MaxUsers:
		return 0, model.AtLine(line, input.ErrTooManyUsers)
	}
	at := d.IDs.Add(id)
	d.Nodes = append(d.Nodes, Node{ID: d.IDs.Texts()[at], Line: line})
	return at, nil
}

// Declare records a node, which may come only once. Its label may be empty.
func (d *Document) Declare(id, label string, line int) error {
	if id == "" {
		return model.AtLine(line, errors.New("a node has no id"))
	}
	at, err := d.Node(id, line)
	if err != nil {
		return err
	}
	n := &d.Nodes[at]
	if n.Declared {
		return model.AtLine(line, fmt.Errorf("the node id %.40q was already used on line %d", id, n.Line))
	}
	n.Declared = true
	n.SetLabel(label, line)
	return nil
}

// The attributes that an export gives to a user who has a label.
const (
	// IDIsName keeps the label from being read back as the name.
	IDIsName = "id_is_name"
	// OwnLabel holds the label where the attribute "label" holds other text to draw.
	OwnLabel = "own_label"
)

// LabelIn returns the label among a node's attributes, and lists the others as ignored.
func (d *Document) LabelIn(attrs Attributes) string {
	d.IDsAreNames = d.IDsAreNames || attrs.Has(IDIsName)
	drawn := attrs.Get("label", "name")
	label := drawn
	if attrs.Has(IDIsName) {
		label = cmp.Or(attrs.Get(OwnLabel), drawn)
	}
	for _, a := range attrs {
		if a.Value != "" && a.Value != label && a.Value != drawn && a.Name != IDIsName {
			d.IgnoreOfNodes(a.Name)
		}
	}
	return label
}

// SetLabel joins the lines of a label that a drawing tool wrapped.
func (n *Node) SetLabel(label string, line int) {
	if n.Label, n.Line = value.Trim(label), line; strings.ContainsAny(label, "\r\n") {
		n.Label = strings.Join(strings.Fields(label), " ")
	}
}

// Connect records an edge between the nodes with these ids.
func (d *Document) Connect(from, to string, direction Direction, attrs Attributes, line int) error {
	if from == "" || to == "" {
		return model.AtLine(line, errors.New("an edge lacks its source or its target"))
	}
	e, err := d.ReadAttributes(attrs, line)
	if err == nil {
		e.From, err = d.Node(from, line)
	}
	if err == nil {
		e.To, err = d.Node(to, line)
	}
	if err == nil {
		err = d.AddEdge(e, direction)
	}
	return model.AtLine(line, err)
}

// AddEdge records an edge between positions that [Document.Node] gave.
func (d *Document) AddEdge(e model.Edge, direction Direction) error {
	if len(d.Edges) == input.MaxEdges {
		return input.ErrTooManyEdges
	}
	if len(d.Edges) == cap(d.Edges) { // append alone would grow a large slice by a quarter at a time
		d.Edges = slices.Grow(d.Edges, len(d.Edges)+64)
	}
	d.Edges = append(d.Edges, Edge{e, direction})
	return nil
}

// Flush names the nodes, and adds them and the edges to the file's network.
func (d *Document) Flush() error {
	if len(d.Nodes) == 0 {
		return nil
	}
	into, err := d.Network("")
	if err != nil {
		return err
	}
	into.Users, err = d.chooseNames()
	for at, name := range into.Users {
		if n := d.Nodes[at]; d.IDsAreNames && n.Label != "" && n.Label != string(name) {
			into.Labels.Put(name, model.Label{Text: model.CleanLabel(n.Label)})
		}
	}
	for i := 0; i < len(d.Edges) && err == nil; i++ {
		e := d.Edges[i]
		if e.Direction == Reversed {
			e.From, e.To = e.To, e.From
		}
		err = into.AddEdge(e.Edge, d.Undirected || e.Direction == BothWays || e.Direction == DefaultDirection && !d.Directed)
	}
	return err
}

// chooseNames prefers labels, if they tell all nodes apart. A node without one goes by its id.
func (d *Document) chooseNames() ([]model.Name, error) {
	if d.Rename == nil && !d.IDsAreNames && slices.ContainsFunc(d.Nodes, func(n Node) bool { return n.Label != "" && n.Label != n.ID }) {
		names, duplicate, err := d.nameEach(func(n Node) string { return cmp.Or(n.Label, n.ID) })
		if err != nil { // a label that cannot be a name is no fault if the labels are not to be the names
			duplicate = d.repeatedLabel()
		}
		if duplicate == nil {
			d.Report.Used = append(d.Report.Used, model.FieldSource{Field: "names", Source: "the labels"})
			return names, err
		}
		d.IDsAreNames = true
		d.Report.Note(fmt.Sprintf("users go by their ids, because the label %.40q is not unique", cmp.Or(duplicate.Label, duplicate.ID)))
	}
	names, duplicate, err := d.nameEach(func(n Node) string { return n.ID })
	if duplicate != nil {
		err = model.AtLine(duplicate.Line, fmt.Errorf("the id %.40q differs from another only in its spaces or in how its accents are stored", duplicate.ID))
	}
	return names, err
}

func (d *Document) repeatedLabel() *Node {
	seen := map[string]bool{}
	for at, n := range d.Nodes {
		if seen[n.Label] {
			return &d.Nodes[at]
		}
		seen[n.Label] = n.Label != ""
	}
	return nil
}

// nameEach returns a name for each node, or else the first node whose name is taken.
func (d *Document) nameEach(text func(Node) string) (names []model.Name, duplicate *Node, err error) {
	names = make([]model.Name, len(d.Nodes))
	taken := make(map[model.Name]bool, len(d.Nodes))
	for at, n := range d.Nodes {
		if names[at], err = value.ParseName(text(n)); err != nil {
			return nil, nil, model.AtLine(n.Line, err)
		}
		if taken[names[at]] {
			return nil, &d.Nodes[at], nil
		}
		taken[names[at]] = true
	}
	return names, nil, nil
}
