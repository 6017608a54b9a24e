// Package lists has the operations on slices that the standard library lacks. None changes its argument.
package lists

import "slices"

// Make returns n elements, each made from its index.
func Make[T any](n int, element func(i int) T) []T {
	made := make([]T, n)
	for i := range made {
		made[i] = element(i)
	}
	return made
}

// Map returns what convert makes of each element.
func Map[A, B any](all []A, convert func(A) B) []B {
	return Make(len(all), func(i int) B { return convert(all[i]) })
}

// At returns the elements at some indexes.
func At[T any, I int | int32](all []T, indexes []I) []T {
	return Map(indexes, func(i I) T { return all[i] })
}

// Range returns the numbers from the first up to, and without, the second.
func Range[I int | int32](from, to I) []I {
	return Make(int(to-from), func(i int) I { return from + I(i) })
}

// Filter returns the elements that pass, or nil.
func Filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, element := range all {
		if keep(element) {
			kept = append(kept, element)
		}
	}
	return kept
}

// Count returns how many elements pass.
func Count[T any](all []T, holds func(T) bool) (n int) {
	for _, element := range all {
		if holds(element) {
			n++
		}
	}
	return n
}

// Find returns the first element that passes, or else the zero value and false.
func Find[T any](all []T, holds func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(all, holds); i >= 0 {
		return all[i], true
	}
	return found, false
}

// Set returns a map that is true for the elements.
func Set[T comparable](all []T) map[T]bool {
	set := make(map[T]bool, len(all))
	for _, element := range all {
		set[element] = true
	}
	return set
}
