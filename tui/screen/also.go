package screen

// Also returns the binding with f done before its own action, for a screen that embeds another.
func (b Binding) Also(f func()) Binding {
	do := b.do
	b.do = func(delta int) {
		f()
		do(delta)
	}
	return b
}
