package bloom

// letterPlace is a letter's place in the alphabet, in either case. Any other byte counts as its last five bits too.
func letterPlace(char byte) uint32 { return uint32(char % 32) }

// toyHash with a multiplier of 1 is the sum of the letters' places.
func toyHash(key []byte, multiplier uint32) (hash uint32) {
	for _, char := range key {
		hash = hash*multiplier + letterPlace(char)
	}
	return hash
}

func (c *Config) probeToy(key []byte, visit probe) {
	for i := range uint32(c.Hashes) {
		if hash := uint64(toyHash(key, i+1)); !visit(hash, int(hash%uint64(c.Bits))) {
			return
		}
	}
}
