package netfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
)

// An attribute is one named value of a node or an edge.
type attribute struct{ name, value string }

type attributes []attribute

// set replaces any earlier value with this name.
func (as *attributes) set(name, value string) error {
	if i := as.find(name); i >= 0 {
		(*as)[i].value = value
		return nil
	}
	if len(*as) == maxAttributes {
		return errTooMany("attributes on one node or edge", maxAttributes)
	}
	*as = append(*as, attribute{name, value})
	return nil
}

func (as attributes) find(name string) int {
	return slices.IndexFunc(as, func(a attribute) bool { return a.name == name })
}

// get returns the first value that has one of the names, in any case, or nothing.
func (as attributes) get(names ...string) string {
	for _, name := range names {
		for _, a := range as {
			if a.value != "" && strings.EqualFold(a.name, name) {
				return a.value
			}
		}
	}
	return ""
}

// take removes an attribute, and returns its value.
func (as *attributes) take(name string) string {
	i := as.find(name)
	if i < 0 {
		return ""
	}
	value := (*as)[i].value
	*as = slices.Delete(*as, i, i+1)
	return value
}

// A role is what an attribute of edges is read for.
type role uint8

const (
	ignored role = iota
	givesWeight
	givesTime
)

// roleOf also lists each attribute in the report, the first time it comes.
func (d *document) roleOf(name string) role {
	r, known := d.roles[name]
	if known {
		return r
	}
	switch {
	case d.isWeightName(name):
		r = givesWeight
	case d.isTimeName(name):
		r = givesTime
	}
	if len(d.roles) < maxAttributes {
		d.roles[strings.Clone(name)] = r
		if quoted := quoteAll([]string{name}); r == ignored {
			d.report.Ignored = append(d.report.Ignored, quoted)
		} else {
			d.report.Used = append(d.report.Used, Use{Field: map[role]string{givesWeight: "weight", givesTime: "time"}[r], Source: quoted})
		}
	}
	return r
}

// weigh finds the weight and the time of an edge among its attributes.
func (d *document) weigh(attrs attributes, line int) (weight model.Weight, when model.Time, err error) {
	var found attribute
	var suspect *attribute
	for i, a := range attrs {
		if a.value = trim(a.value); a.value == "" {
			continue
		}
		switch role := d.roleOf(a.name); {
		case role == givesWeight && found.value != "" && found.value != a.value:
			return 0, when, errTwoWeights(quoteAll([]string{found.name}), quoteAll([]string{a.name}))
		case role == givesWeight:
			found = a
		case role == givesTime && !when.Known():
			if when, err = d.times.read(a.value); err != nil {
				return 0, when, err
			}
		case role == ignored && d.Weight == "" && looksLikeDistrust(a.value):
			suspect = &attrs[i]
		}
	}
	if suspect != nil && found.value == "" {
		name := fmt.Sprintf("%.40q", suspect.name)
		return 0, when, errMayBeDistrust("the attribute "+name, name, trim(suspect.value))
	}
	weight, err = d.weights.read(found.value, line)
	return weight, when, err
}
