package bloom

import "testing"

func TestTestAndAddBatchAgreesWithSingleCalls(t *testing.T) {
	keys := make([][]byte, 3*batchSize+1)
	for i := range keys {
		keys[i] = Random.AppendKey(nil, 0, i%700)
	}
	for _, kind := range Kinds() {
		for _, hash := range Hashes() {
			c := Config{Kind: kind, Hash: hash, Bits: 4096, Hashes: 3}.Fitted()
			batched, single, present := must(New(c)), must(New(c)), make([]bool, len(keys))
			batched.TestAndAddBatch(keys, present)
			for i, key := range keys {
				if want := single.TestAndAdd(key); present[i] != want {
					t.Fatalf("%+v: key %d gave %v", c, i, present[i])
				}
			}
			if !batched.Equal(single) {
				t.Errorf("%+v: the bits differ", c)
			}
		}
	}
}
