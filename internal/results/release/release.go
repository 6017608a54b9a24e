// Package release writes a study as a data set that is safe to publish.
package release

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// Options are the owner's choices. The zero value gives away least.
type Options struct {
	// License is the ID of one of Licenses, or empty.
	License string
	// Questions are the texts of those Questions whose answers go in.
	Questions []string
	// ModelNames keeps them. An annotator who was marked as a model may bear a person's name or id.
	ModelNames bool
	// Version is the program's.
	Version string
}

// A License has the id by which Hugging Face knows it.
type License struct{ ID, Name string }

// Licenses lists those that a card can state.
var Licenses = []License{
	{"cc-by-4.0", "CC BY 4.0"}, {"cc-by-sa-4.0", "CC BY-SA 4.0"}, {"cc-by-nc-4.0", "CC BY-NC 4.0"}, {"cc-by-nc-sa-4.0", "CC BY-NC-SA 4.0"},
	{"cc0-1.0", "CC0 1.0"}, {"odc-by", "ODC-By"}, {"mit", "MIT"}, {"apache-2.0", "Apache 2.0"},
}

// Questions returns the questions whose answers can be released: those with choices, and so no free text.
func Questions(st *study.Study) []study.Question {
	return lists.Filter(st.Settings.Questionnaire, func(q study.Question) bool { return len(q.Options) > 0 })
}

// A Release is ready to be written.
type Release struct {
	Options
	license License
	// people and models have pseudonyms in the place of all that tells who they are.
	people, models *results.Snapshot
	files          []file
}

// A file is a table that is written in each format.
type file struct {
	name, about string
	table       tabular.Table
	// command gives the table again, if it is a result.
	command []string
}

// New prepares the release of a study's snapshot. tuples are its work, read no later than the snapshot.
func New(s *results.Snapshot, tuples []study.Tuple, opts Options) (*Release, error) {
	r := &Release{Options: opts}
	questions, err := r.check(s.Study)
	if err != nil {
		return nil, err
	}
	whole := withPseudonyms(s.Of(study.Everyone.Has), questions, opts.ModelNames)
	r.people = results.NewSnapshot(whole.Of(study.People.Has), nil)
	r.models = r.people.For(study.Models)
	if err := cmp.Or(r.addAnswers(r.people, "", ""), r.addAnswers(r.models, "model_", "Model-labelled. ")); err != nil {
		return nil, err
	} else if len(r.files) == 0 {
		return nil, study.Errorf(study.Conflict, "The study has no counted answers yet, so there is nothing to release.")
	}
	r.add("items", "The items, with the other columns of their list", itemTable(whole))
	r.add("tuples", "The sets of items that were to be judged together", sorted(results.DesignTable(whole.Items, study.ItemsOf(tuples), whole.Study.Design.TupleSize)))
	r.add("instructions", "Each question as it was asked, with the instructions", instructionTable(whole.Study))
	if whole.Study.Design.Extends {
		r.add("published", "The anchors, with their scores in the lexicon that this one extends", publishedTable(whole))
	}
	if whole.Study.Design.Anchor {
		r.add("matters", "Whether each item matters at all to each respondent", sorted(results.AnchorTable(r.people.Ledger)))
	}
	if len(questions) > 0 {
		r.add("questionnaire", "Each annotator’s answers to some of the questionnaire", replyTable(r.people.Ledger, questions))
	}
	return r, nil
}

// check looks up the licence, and returns the chosen questions.
func (r *Release) check(st *study.Study) (chosen []study.Question, err error) {
	r.license, _ = lists.Find(Licenses, func(l License) bool { return strings.EqualFold(l.ID, r.License) })
	if r.License != "" && r.license.ID == "" {
		ids := lists.Map(Licenses, func(l License) string { return l.ID })
		return nil, study.Invalidf("license", "There is no licence “%.80s”. Choose one of %s, or leave it out and write your own into the card.", r.License, strings.Join(ids, ", "))
	}
	questions := Questions(st)
	for _, text := range r.Questions {
		if !slices.ContainsFunc(questions, func(q study.Question) bool { return q.Text == text }) {
			return nil, study.Invalidf("question", "The questionnaire has no question “%.200s” with choices. Free text is never released.", text)
		}
	}
	return slices.DeleteFunc(questions, func(q study.Question) bool { return !slices.Contains(r.Questions, q.Text) }), nil
}

// addAnswers adds the results and the judgments of a snapshot, if it has any.
func (r *Release) addAnswers(s *results.Snapshot, prefix, label string) error {
	if countAnswers(s.Ledger).answers == 0 {
		return nil
	}
	scores, err := s.ScoreFiles()
	judgments, judgmentsErr := judgmentTable(s.Ledger)
	if err := cmp.Or(err, judgmentsErr); err != nil {
		return err
	}
	for _, result := range scores {
		if !slices.Contains(result.Table.Columns, "rank") {
			result.Table = sorted(result.Table)
		}
		added := r.add(prefix+result.Name+" "+result.Dimension, label+result.About, result.Table)
		if result.Command != "" {
			added.command = slices.Concat([]string{"extrema", result.Command, prefix + "judgments.csv"}, result.Flags)
		}
	}
	r.add(prefix+"judgments", label+"Every counted answer, with its items in the order shown", judgments)
	return nil
}

// add makes a file's name of the words of a text, and keeps it apart from the others.
func (r *Release) add(text, about string, table tabular.Table) *file {
	words := strings.FieldsFunc(strings.ToLower(fmt.Sprintf("%.60s", text)), func(c rune) bool { return !unicode.In(c, unicode.Letter, unicode.Mark, unicode.Number) })
	name := strings.Join(words, "_")
	for slices.ContainsFunc(r.files, func(f file) bool { return f.name == name }) {
		name += "_"
	}
	r.files = append(r.files, file{name: name, about: about, table: table})
	return &r.files[len(r.files)-1]
}

// Write writes the release as a zip.
func (r *Release) Write(w io.Writer) error {
	packed, today := zip.NewWriter(w), time.Now().UTC().Truncate(24*time.Hour)
	write := func(name string, content func(io.Writer) error) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: today}
		header.SetMode(0o644)
		entry, err := packed.CreateHeader(header)
		if err != nil {
			return err
		}
		return content(entry)
	}
	if err := write("README.md", r.writeCard); err != nil {
		return err
	}
	for _, f := range r.files {
		for _, format := range []tabular.Format{tabular.CSV, tabular.JSONLines} {
			err := write(f.name+"."+string(format), func(w io.Writer) error { return tabular.Write(w, f.table, format, tabular.ForPrograms) })
			if err != nil {
				return err
			}
		}
	}
	return packed.Close()
}
