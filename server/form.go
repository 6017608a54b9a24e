package server

import (
	"cmp"
	"math"
	"net/url"
	"strconv"
	"strings"

	"extrema/internal/study"
)

// A form reads a submitted form's fields, and remembers the first that was no
// number, so that a handler checks once at the end.
type form struct {
	values url.Values
	err    error
}

func (r *request) form() *form { return &form{values: r.submitted()} }

func (r *request) query() *form { return &form{values: r.QueryParams()} }

// submitted returns the fields in the request's body.
func (r *request) submitted() url.Values {
	_ = r.parseForm() // It has run, unless the request failed before its handler.
	return r.Request().PostForm
}

func (f *form) text(name string) string { return f.nth(name, 0) }

// nth returns one of the fields that share a name, with Unix line ends and no spaces around it.
func (f *form) nth(name string, i int) string {
	if i >= len(f.values[name]) {
		return ""
	}
	return strings.TrimSpace(strings.ReplaceAll(f.values[name][i], "\r\n", "\n"))
}

// lines returns a field's lines that are not blank.
func lines(text string) (kept []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			kept = append(kept, line)
		}
	}
	return kept
}

func (f *form) checked(name string) bool { return f.text(name) != "" }

// boolean reads true or false, or returns blank for a field that was left so. Anything else is refused with the advice.
func (f *form) boolean(name study.Field, blank bool, advice string) bool {
	value, known := map[string]bool{"": blank, "true": true, "false": false}[f.text(string(name))]
	if !known {
		f.err = cmp.Or(f.err, study.Invalidf(name, "%s, or leave it out.", advice))
	}
	return value
}

// whole reads a whole number, or returns blank for a field that was left so.
func (f *form) whole(name string, blank int) int {
	return parsed(f, name, blank, strconv.Atoi)
}

// number reads any number, or returns blank for a field that was left so.
func (f *form) number(name string, blank float64) float64 {
	return parsed(f, name, blank, func(text string) (float64, error) { return strconv.ParseFloat(text, 64) })
}

func parsed[T any](f *form, name string, blank T, parse func(string) (T, error)) T {
	return parsedNth(f, name, 0, blank, parse)
}

func parsedNth[T any](f *form, name string, i int, blank T, parse func(string) (T, error)) T {
	text := f.nth(name, i)
	if text == "" {
		return blank
	}
	value, err := parse(text)
	if err != nil {
		f.err = cmp.Or(f.err, study.Invalidf(study.Field(name), "“%s” is not a number that its field takes.", text))
		return blank
	}
	return value
}

func (f *form) optionalNumber(name string) *float64 {
	if x := f.number(name, math.NaN()); !math.IsNaN(x) {
		return &x
	}
	return nil
}
