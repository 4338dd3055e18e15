package bloom

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func values[T ~uint8](names []string) []T {
	all := make([]T, len(names))
	for i := range all {
		all[i] = T(i)
	}
	return all
}

func parse[T ~uint8](what string, names []string, name string) (T, error) {
	i := slices.Index(names, name)
	if i < 0 {
		return 0, fmt.Errorf("unknown %s %q: use one of %s", what, name, strings.Join(names, ", "))
	}
	return T(i), nil
}

func nameOf[T ~uint8](value T, names []string) string {
	if int(value) >= len(names) {
		return strconv.Itoa(int(value))
	}
	return names[value]
}
