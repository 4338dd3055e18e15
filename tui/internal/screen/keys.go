package screen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// A Binding ties keys to an action, and describes it. The shell keeps 1 to 6,
// q, ? and : for itself. On every screen tab moves the focus, arrows and hjkl
// move, enter goes in, esc goes back and / searches.
type Binding struct {
	// Hint is a word or two for the footer. Without one, only the help lists the binding.
	Hint string

	keys    key.Binding
	forth   int // how many of the keys, from the first, call do with 1; the rest call it with -1
	do      func(delta int)
	blocked string
}

// Bind makes a binding. The keys are separated by spaces and named as Bubble Tea
// names them ("t", "enter", "ctrl+r", "shift+tab"), but for "space".
func Bind(keys, hint, help string, do func()) Binding {
	return BindPair("", keys, hint, help, func(int) { do() })
}

// BindPair makes one binding for two opposite actions, such as "left h" and
// "right l". It calls do with -1 for the first, and with 1 for the second.
func BindPair(back, forth, hint, help string, do func(delta int)) Binding {
	keys := strings.Fields(forth)
	b := Binding{Hint: hint, forth: len(keys), do: do}
	b.keys.SetKeys(append(keys, strings.Fields(back)...)...)
	b.keys.SetHelp("", help)
	return b
}

// Help says what the keys do, as a phrase with a capital and no full stop.
func (b Binding) Help() string { return b.keys.Help().Desc }

// Unless blocks the binding if the condition holds: it leaves the footer, and
// its keys only say why they do nothing.
func (b Binding) Unless(condition bool, why string) Binding {
	if condition && b.blocked == "" {
		b.blocked = why
	}
	return b
}

// Also returns the binding with f done before its own action, for a screen that embeds another.
func (b Binding) Also(f func()) Binding {
	do := b.do
	b.do = func(delta int) {
		f()
		do(delta)
	}
	return b
}

// Alias returns the binding with another key, if its first is the given one.
func (b Binding) Alias(first, other string) Binding {
	if keys := b.keys.Keys(); keys[0] == first {
		b.keys.SetKeys(slices.Insert(slices.Clone(keys), b.forth, other)...)
		b.forth++
	}
	return b
}

// Blocked reports whether [Binding.Unless] has blocked the binding.
func (b Binding) Blocked() bool { return b.blocked != "" }

// Do acts as the binding's key does; for a pair, as the second.
func (b Binding) Do(env *Env) { b.act(env, 1) }

func (b Binding) act(env *Env, delta int) {
	if b.Blocked() {
		env.Say("%s", b.blocked)
		return
	}
	b.do(delta)
}

var arrows = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

// Labels returns the keys as they are shown: "↑/↓" and "k/j" for a pair.
func (b Binding) Labels() (labels []string) {
	back := b.keys.Keys()[b.forth:]
	for i, name := range b.keys.Keys()[:b.forth] {
		label := cmp.Or(arrows[name], name)
		if i < len(back) {
			separator := "/"
			if strings.ContainsAny(back[i], ",<[{") { // a slash would get lost between these
				separator = " "
			}
			label = cmp.Or(arrows[back[i]], back[i]) + separator + label
		}
		labels = append(labels, label)
	}
	return labels
}

// A Group is the bindings of one pane or mode. Of two groups that bind a key,
// the earlier wins. The footer shows hints in order, for as long as they fit.
type Group struct {
	// Title heads the group in the help. A group without one is left out of it.
	Title string
	// Off is set while the group does not apply.
	Off bool
	// Typing is set for a group that also applies while the screen takes text.
	Typing bool
	// First is set for a group that comes before the shell's own keys.
	First    bool
	Bindings []Binding
}

// Active returns the bindings that apply now, in order.
func Active(groups []Group, typing bool) []Binding {
	active := make([][]Binding, 0, 16)
	for _, g := range groups {
		if !g.Off && (g.Typing || !typing) {
			active = append(active, g.Bindings)
		}
	}
	return slices.Concat(active...)
}

// A keyName is a key as [Bind] names it.
type keyName string

func (k keyName) String() string { return string(k) }

// Press runs the first of the bindings that has the key, and reports whether there was one.
func Press(env *Env, bindings []Binding, msg tea.KeyMsg) bool {
	name := keyName(strings.ReplaceAll(msg.String(), " ", "space"))
	for _, b := range bindings {
		switch {
		case !key.Matches(name, b.keys):
			continue
		case slices.Index(b.keys.Keys(), name.String()) < b.forth:
			b.act(env, 1)
		default:
			b.act(env, -1)
		}
		return true
	}
	return false
}

// Cycle returns the choice that is delta after i, among n that go round: for tab and the like.
func Cycle[T ~int](i T, delta int, n T) T { return ((i+T(delta))%n + n) % n }
