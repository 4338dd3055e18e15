package model_test

import (
	"math/rand/v2"
	"testing"

	"github.com/bloomvine/bloomvine/model"
)

func TestIndexAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var x model.Index[string]
	want := map[string]model.UserID{}
	for range 20_000 {
		// Two letters, NUL among them, and lengths on both sides of what fits a slot.
		letters := make([]byte, random.IntN(15))
		for i := range letters {
			letters[i] = "a\x00"[random.IntN(2)]
		}
		text := string(letters)
		id, found := x.Find(text)
		if wanted, known := want[text]; found != known || found && id != wanted {
			t.Fatalf("%q: got %d, %v", text, id, found)
		}
		if !found {
			want[text] = x.Add(text)
		}
	}
}
