package study

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"extrema/internal/study/lists"
)

// Attributes say who one annotator is, such as their country, by the name of a column.
// They come from an imported or an uploaded file. A blank cell makes no entry.
type Attributes map[string]string

// BatchName stands for the platform's study id among an annotator's traits.
const BatchName = "batch"

// MaxGroups is the most groups that results are split into.
const MaxGroups = 50

// Traits returns all that the annotator can be grouped by. An attribute takes the place of
// a reply to a question of the same name, so that free text can be recoded.
func (a *Annotator) Traits() Attributes {
	traits := Attributes{BatchName: a.Batch}
	for _, reply := range a.Profile {
		traits[reply.Question] = reply.Answer
	}
	return traits.With(a.Attributes)
}

// With returns the attributes after a change, in which a blank value removes one.
func (a Attributes) With(change Attributes) Attributes {
	changed := Attributes{}
	maps.Copy(changed, a)
	maps.Copy(changed, change)
	maps.DeleteFunc(changed, func(_, value string) bool { return value == "" })
	return changed
}

// AttributeNames returns, in order, every name that any of the annotators has a value for.
func AttributeNames(all []Attributes) []string {
	names := Attributes{}
	for _, attributes := range all {
		maps.Copy(names, attributes)
	}
	return slices.Sorted(maps.Keys(names))
}

// WithAttributeColumns adds to a table's columns one for each of the AttributeNames, which it also returns.
func WithAttributeColumns(columns []string, all []Attributes) (extended, names []string) {
	names = AttributeNames(all)
	for _, name := range names {
		for slices.Contains(columns, name) {
			name = "attribute_" + name
		}
		columns = append(columns, name)
	}
	return columns, names
}

// A Grouping divides annotators into groups.
type Grouping struct {
	Name string
	// Labels names each annotator's group, and is blank for those in none.
	Labels []string
	// FromAnswers marks groups that were formed from the answers, and so are bound to differ in them.
	FromAnswers bool
}

// GroupBy groups annotators by one of their attributes. Capitals in its name do not matter.
func GroupBy(name string, all []Attributes) (Grouping, error) {
	names := AttributeNames(all)
	at := slices.Index(names, name)
	if at < 0 {
		at = ColumnNamed(names, name)
	}
	if at < 0 {
		return Grouping{}, Invalidf("by", "The annotators have no “%.80s” to split by. They have: %.500s.", name, cmp.Or(strings.Join(names, ", "), "nothing"))
	}
	g := groupBy(names[at], all)
	if n := len(g.Groups()); n > MaxGroups {
		return Grouping{}, Invalidf("by", "“%.80s” has %d values, and results split into at most %d groups. Merge them in a file of attributes.", g.Name, n, MaxGroups)
	}
	return g, nil
}

// Splitters returns the names of the attributes that make two groups or more, and not too many.
func Splitters(all []Attributes) []string {
	return slices.DeleteFunc(AttributeNames(all), func(name string) bool {
		n := len(groupBy(name, all).Groups())
		return n < 2 || n > MaxGroups
	})
}

func groupBy(name string, all []Attributes) Grouping {
	return Grouping{Name: name, Labels: lists.Map(all, func(attributes Attributes) string { return attributes[name] })}
}

// Groups returns the groups' names in order.
func (g Grouping) Groups() []string {
	names := slices.Compact(slices.Sorted(slices.Values(g.Labels)))
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
