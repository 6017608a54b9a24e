// Package calculator is what the browser calculator computes: it reads files and
// scores them as the commands do, and lays the results out for the page.
package calculator

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"

	"extrema/internal/analysis"
	"extrema/internal/importer"
	"extrema/internal/study"
	"extrema/scoring"
)

// Fields are the page's controls for the results. An empty one asks for the default.
type Fields struct {
	Dimension string
	Scale     analysis.Scale
	// Method scores the items, and Halves the halves of both reliability figures.
	Method, Halves scoring.Method
	// Offer has the ids of the items that a survey's respondents are to choose among.
	Offer []string
}

// An Option is one entry of a drop-down list.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// A Reading says how the files were read, or how far that got.
type Reading struct {
	Problem string               `json:"problem"`
	Report  importer.TableReport `json:"-"`
	// Options has the entries of each list that depends on the files, by its field's name.
	Options map[string][]Option `json:"options"`
}

// Read returns the chosen dimension of a form's files, or the first if they lack
// it. After a Problem there is none.
func (s *Session) Read(form *importer.Upload, f Fields) (*study.Dataset, Reading) {
	read := s.files.get(fingerprint(form), func() readFiles {
		*s = Session{} // What was computed from other files would keep them in memory.
		datasets, err := form.ReadDatasets(form.Files["files"])
		return readFiles{datasets, form.Tables[0], err}
	})
	reading := Reading{Report: read.report, Options: map[string][]Option{}}
	if read.err != nil {
		reading.Problem = read.err.Error()
		return nil, reading
	}
	data := read.datasets[0]
	for _, d := range read.datasets {
		reading.offer("dimension", d.Dimension, cmp.Or(d.Dimension, "(unnamed)"))
		if d.Dimension == f.Dimension {
			data = d
		}
	}
	reading.offer("halves", "", "Usual methods")
	for i, method := range analysis.Methods(data.Variant()) {
		title := study.Capitalised(method.Title())
		reading.offer("halves", string(method), title)
		if i == 0 {
			method = "" // So that the next file starts from its own default.
		}
		reading.offer("method", string(method), title)
	}
	return data, reading
}

type readFiles struct {
	datasets []*study.Dataset
	report   importer.TableReport
	err      error
}

// fingerprint identifies a form's files, and those of its fields that say how to read them.
func fingerprint(form *importer.Upload) uint64 {
	fields := maps.Clone(form.Fields)
	for _, ofResults := range []string{"dimension", "scale", "method", "halves", "offer", "category", "first", "second"} {
		fields.Del(ofResults)
	}
	hash := fnv.New64a()
	fmt.Fprintln(hash, fields.Encode())
	for _, field := range importer.FileFields {
		for _, file := range form.Files[field] {
			fmt.Fprintln(hash, field, file.Name, len(file.Data))
			hash.Write(file.Data)
		}
	}
	return hash.Sum64()
}

func (r *Reading) offer(field, value, label string) {
	r.Options[field] = append(r.Options[field], Option{value, label})
}

// suitable drops a method that was chosen for other data, such as counting for an adaptive study.
func suitable(method scoring.Method, data *study.Dataset) scoring.Method {
	if !slices.Contains(analysis.Methods(data.Variant()), method) {
		return ""
	}
	return method
}
