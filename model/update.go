package model

import "fmt"

// An Update is one thing that a stream may bring: a [Change], a [ListUpdate] or a [LabelUpdate].
type Update interface {
	// Validate says why the update may not be applied, or returns nil.
	Validate() error
	isUpdate()
}

// A ListUpdate replaces its author's list of the same kind, unless the stored one is newer.
type ListUpdate List[Name]

// A LabelUpdate replaces a user's label, unless the stored one is newer. It makes nobody a user.
type LabelUpdate struct {
	User Name
	Label
}

// Validate implements [Update].
func (l ListUpdate) Validate() error {
	if !l.Time.Known() || l.Kind > MuteList {
		return fmt.Errorf("a list by %.40q has no time, or is of no kind", l.Author)
	}
	for _, member := range l.Members {
		if err := member.Validate(); err != nil {
			return err
		}
	}
	return l.Author.Validate()
}

// Validate implements [Update].
func (l LabelUpdate) Validate() error {
	if CleanLabel(l.Text) != l.Text {
		return fmt.Errorf("the label %.40q of %.40q is not as CleanLabel would make it", l.Text, l.User)
	}
	return l.User.Validate()
}

func (Change) isUpdate()      {}
func (ListUpdate) isUpdate()  {}
func (LabelUpdate) isUpdate() {}
