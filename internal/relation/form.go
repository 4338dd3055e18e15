package relation

// A Form is one way to store a relation on a platform that bills by the record.
type Form string

// The forms. All but Junction keep an event's members in a text field on the event's record.
const (
	// Junction is a record for each pair.
	Junction Form = "junction"
	// Indexed gives each member a bit of their own.
	Indexed Form = "indexed"
	// Hashed sets the one bit that a member's name hashes to.
	Hashed Form = "hashed"
	// Bloom sets several such bits.
	Bloom Form = "bloom"
	// List is the members' ids, one after another.
	List Form = "list"
)

// Forms lists every form.
func Forms() []Form { return []Form{Junction, Indexed, Hashed, Bloom, List} }

// FieldForms lists those that use a text field: all but [Junction].
func FieldForms() []Form { return Forms()[1:] }

// Title returns the form's name in a sentence.
func (f Form) Title() string {
	switch f {
	case Junction:
		return "junction records"
	case Bloom:
		return "Bloom filter"
	case List:
		return "list of ids"
	default:
		return string(f) + " bitset"
	}
}

// Exact reports whether the form can never be wrong.
func (f Form) Exact() bool { return f != Hashed && f != Bloom }
