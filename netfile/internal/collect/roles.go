package collect

import (
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A role is what an attribute of edges is read for. One that is neither the weight nor the time is left out, and watched.
type role struct {
	weight, time bool
	leftOut      *value.LeftOut
}

// roleOf also lists each attribute in the report, the first time it comes.
func (f *File) roleOf(name string) (role, error) {
	if r, known := f.roles[name]; known {
		return r, nil
	} else if len(f.roles) == maxDistinctAttributes {
		return r, input.TooMany("differently named attributes of edges", maxDistinctAttributes)
	}
	name = strings.Clone(name)
	r := role{weight: f.IsWeight(name)}
	switch r.time = !r.weight && selects(f.Time, value.TimeField, name); {
	case r.weight:
		f.Report.Used = append(f.Report.Used, model.FieldSource{Field: "weight", Source: value.Quote(name)})
		f.weightName = name
	case r.time:
		f.Report.Used = append(f.Report.Used, model.FieldSource{Field: "time", Source: value.Quote(name)})
	default:
		f.Ignore(value.Quote(name))
		r.leftOut = value.NewLeftOut("the attribute "+value.Quote(name), name, heading.Parse(name), false)
		f.leftOut = append(f.leftOut, r.leftOut)
	}
	if f.roles == nil {
		f.roles = map[string]role{}
	}
	f.roles[name] = r
	return r, nil
}

const maxDistinctAttributes = input.MaxColumns

// IsWeight reports whether an attribute of edges is read as their weight.
func (f *File) IsWeight(name string) bool {
	return selects(f.Weight, value.WeightField, name) || f.Weight == "" && f.Weights.Levels != nil && strings.EqualFold(name, value.LevelName)
}

// selects reports whether an option names an attribute or, if it is empty, whether the field does.
func selects(option string, field value.Field, name string) bool {
	if option == "" {
		return field.Rank(name) >= 0
	}
	return option != value.None && strings.EqualFold(name, option)
}

// Ignore lists something in the report as left out, once. The text must be safe to print.
func (f *File) Ignore(what string) {
	if len(f.Report.Ignored) < input.MaxAttributes && !slices.Contains(f.Report.Ignored, what) {
		f.Report.Ignored = append(f.Report.Ignored, what)
	}
}

// IgnoreOfNodes is [File.Ignore] for an attribute of nodes.
func (f *File) IgnoreOfNodes(name string) {
	if f.ofNodes[name] || len(f.ofNodes) == input.MaxAttributes {
		return
	} else if f.ofNodes == nil {
		f.ofNodes = map[string]bool{}
	}
	f.ofNodes[strings.Clone(name)] = true
	f.ignoredOfNodes = append(f.ignoredOfNodes, value.Quote(name)+" of nodes")
}

// ReadAttributes returns an edge with the weight and the time that its attributes give.
func (f *File) ReadAttributes(attrs Attributes, line int) (e model.Edge, err error) {
	var weight Attribute
	hasEmptyWeight := false
	others := f.others[:0]
	for _, a := range attrs {
		if a.Value = value.Trim(a.Value); a.Value == "" {
			r, known := f.roles[a.Name]
			hasEmptyWeight = hasEmptyWeight || r.weight || !known && f.IsWeight(a.Name)
			continue
		}
		r, err := f.roleOf(a.Name)
		switch {
		case r.weight && f.Weight != "" && a.Name != f.Weight && attrs.Has(f.Weight): // it differs from the one asked for in case alone
			f.Report.Used = slices.DeleteFunc(f.Report.Used, func(u model.FieldSource) bool { return u.Source == value.Quote(a.Name) })
			f.Ignore(value.Quote(a.Name))
		case r.weight && weight.Value != "" && weight.Value != a.Value:
			err = value.TwoWeights(weight.Name, a.Name)
		case r.weight:
			weight = a
		case r.time && !e.Time.Known():
			e.Time, err = f.Times.Read(a.Value)
		case r.leftOut != nil && f.Weight == "":
			others = append(others, leftOutValue{r.leftOut, a.Value})
		}
		if err != nil {
			return e, err
		}
	}
	if hasEmptyWeight {
		e.Weight, err = f.Weights.ReadCell(weight.Value, line)
	} else {
		e.Weight, err = f.Weights.Read(weight.Value, line)
	}
	for _, other := range others {
		other.See(other.value, e.Weight, line)
	}
	f.others = others
	return e, err
}

type leftOutValue struct {
	*value.LeftOut
	value string
}

// checkLeftOut raises the doubts that the attributes leave, once all are known.
func (f *File) checkLeftOut() error {
	weights := value.Weighting{Source: f.weightName, Varied: f.HasWeights()}
	for _, attribute := range f.leftOut {
		if err := attribute.Err(weights); err != nil {
			return err
		}
	}
	return nil
}

// HasWeights reports whether any weight so far is other than 1.
func (f *File) HasWeights() bool {
	return slices.ContainsFunc(f.networks, func(n *Network) bool {
		return len(n.Withdrawals) > 0 || slices.ContainsFunc(n.Blocks, func(b model.RowBlock) bool { return b.Weights != nil })
	})
}
