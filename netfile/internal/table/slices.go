package table

import (
	"slices"
)

// all reports whether there are items, and each passes the test.
func all[T any](items []T, test func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func countTrue(signs ...bool) int { return count(signs, func(sign bool) bool { return sign }) }

// falseFirst orders two answers for a sort.
func falseFirst(a, b bool) int { return countTrue(a) - countTrue(b) }

// narrow keeps the items that pass a test, unless none does.
func narrow[T any](items []T, test func(T) bool) []T {
	if !slices.ContainsFunc(items, test) {
		return items
	}
	return keep(items, test)
}

// keep returns the items that pass a test.
func keep[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// firstOf returns at most n items.
func firstOf[T any](items []T, n int) []T { return items[:min(len(items), n)] }
