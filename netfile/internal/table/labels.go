package table

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/nostr"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// labelRank is [nameRank] with a column of labels before one of names.
func labelRank(h heading.Heading) int {
	switch rank := nameRank(h); {
	case rank < 0:
		return rank
	case !h.HasWord("label"):
		return 2 + rank
	case len(h) > 1:
		return 1
	}
	return 0
}

// ReadLabels gives labels to the users of some networks, from a file as [ReadNames] reads. The file may leave
// users out, and repeat labels. Its ids are the users' names or, if renamed is not nil, the ids that those replaced.
func ReadLabels(text *input.Text, options Options, renamed *Names, networks []*model.Rows) error {
	var nameOf map[model.Name]model.Name // by id, for the users and anyone whose name has changed
	if renamed != nil {
		nameOf = renamed.given
	} else {
		nameOf = map[model.Name]model.Name{}
		for _, n := range networks {
			for _, user := range n.Users {
				nameOf[user] = user
			}
		}
	}
	labels := map[model.Name]string{}
	add := func(id, label string) error {
		name, err := value.ParseName(strings.Clone(id))
		if _, isUser := nameOf[name]; !isUser && err == nil {
			name, err = nostr.FromNpub(name)
		}
		if labels[cmp.Or(nameOf[name], name)] = model.CleanLabel(label); len(labels) > input.MaxUsers {
			return errTooManyNames
		}
		return err
	}
	var err error
	if options.Columns == nil && isLabelList(text, nameOf) {
		err = eachListedLabel(text, nameOf["0"] != "", add)
	} else {
		layout := nameSchema
		layout.columnsOption, layout.usualOrder = model.OptionLabelsColumns, "id,label"
		err = eachName(newTable(text, layout, options), labelRank, add)
	}
	for _, n := range networks {
		for user, label := range labels {
			n.Labels.Put(user, model.Label{Text: label})
		}
	}
	return err
}

// isLabelList reports whether the file has one label a line, as it can only if the users are numbered.
func isLabelList(text *input.Text, users map[model.Name]model.Name) bool {
	for id := range users {
		if _, isNumber := format.ParseDigits(string(id)); !isNumber {
			return false
		}
	}
	// One row is too few for isNameTable.
	head := bytes.TrimSpace(text.Head)
	if end := bytes.IndexAny(head, ",;\t "); end > 0 && !bytes.ContainsAny(head, "\r\n") {
		return !value.IsNumber(string(head[:end]))
	}
	return !isNameTable(text)
}

func eachListedLabel(text *input.Text, fromZero bool, visit func(id, label string) error) error {
	list, err := readNameLines(format.NewLineReader(text, model.AtLine), func(line string) (model.Name, error) { return model.Name(line), nil })
	if err != nil {
		return err
	}
	first := 1
	if fromZero {
		first = 0
	}
	for i, label := range list.byLine {
		if label != "" {
			err = cmp.Or(err, visit(strconv.Itoa(first+i), string(label)))
		}
	}
	return err
}
