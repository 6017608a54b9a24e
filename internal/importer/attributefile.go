package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/tabular"
)

// maxAttributeColumns bounds a file of attributes, since each annotator's are held in memory.
const maxAttributeColumns = 200

// An AttributeFile says who the annotators are, in a row for each.
type AttributeFile struct {
	name string
	// Columns are those beside the one that names the annotators.
	Columns []string
	rows    map[string]study.Attributes
}

// ReadAttributeFile reads a table in which the annotators' column has one of its usual names, or comes first.
func ReadAttributeFile(file tabular.File) (*AttributeFile, error) {
	keyNames := slices.Concat(annotatorNames, []string{"id"})
	// Further right, a word such as "participant" may be somebody's role.
	isHeader := func(cells []string) bool { return slices.Contains(keyNames, keyOf(cells[0])) }
	sheet, err := tabular.Open(file, tabular.Options{AsShown: true, IsHeader: isHeader})
	if err != nil {
		return nil, err
	}
	f, key := &AttributeFile{name: sheet.Name, rows: map[string]study.Attributes{}}, max(sheet.Column(keyNames...), 0)
	kept := map[string]int{}
	for at, name := range sheet.Header {
		if at == key || name == "" || slices.Contains(privateNames, tabular.Key(name)) {
			continue
		} else if _, twice := kept[name]; twice {
			return nil, sheet.Errorf(sheet.HeaderLine, "two columns are named %s", tabular.Quote(name))
		}
		kept[name], f.Columns = at, append(f.Columns, name)
	}
	if len(kept) == 0 || len(kept) > maxAttributeColumns {
		return nil, sheet.Errorf(sheet.HeaderLine, "it needs a column of annotators, and from 1 to %d columns that describe them", maxAttributeColumns)
	}
	for row, err := range sheet.Rows() {
		if err != nil {
			return nil, err
		}
		attributes, annotator := study.Attributes{}, row.Cells[key]
		for name, at := range kept {
			if attributes[name] = row.Cells[at]; len(row.Cells[at]) > study.MaxReplyBytes {
				return nil, sheet.Errorf(row.Line, "the cell under %s is longer than %d bytes", tabular.Quote(name), study.MaxReplyBytes)
			}
		}
		if earlier, twice := f.rows[annotator]; twice && !maps.Equal(earlier, attributes) {
			return nil, sheet.Errorf(row.Line, "the annotator %s has an earlier row that says something else", tabular.Quote(annotator))
		} else if annotator != "" {
			f.rows[annotator] = attributes
		}
	}
	return f, nil
}

// Apply changes the attributes of the annotators whom the file lists, by name or by their platform's id.
// It returns a note on any rows that fit nobody, and refuses a file in which none fits.
func (f *AttributeFile) Apply(annotators []study.Annotator) (notes []string, err error) {
	unused := maps.Clone(f.rows)
	for i := range annotators {
		a := &annotators[i]
		for _, key := range []string{a.Participant, a.Name} {
			if row, listed := f.rows[key]; listed {
				a.Attributes = a.Attributes.With(row)
				delete(unused, key)
			}
		}
	}
	if len(unused) == len(f.rows) {
		return nil, study.ErrorAt(f.name, 0, "it lists none of the annotators. Put their names in a column headed “annotator”")
	}
	if strangers := slices.Sorted(maps.Keys(unused)); len(strangers) > 0 {
		notes = append(notes, fmt.Sprintf("%s has %s for nobody who took part: %.200s.", f.name, study.Plural(len(strangers), "row"), strings.Join(strangers, ", ")))
	}
	return notes, nil
}
