// Package importer recognises what the rows of a file mean: item lists, tuples,
// best-worst judgments and ratings, as researchers and their tools lay them out.
package importer

import (
	"fmt"
	"strconv"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// Limits on what is read at once.
const (
	maxItems      = 1_000_000
	maxJudgments  = 10_000_000
	maxDimensions = 50
)

// A Layout is a way to arrange a file, in words.
type Layout string

// The layouts.
const (
	ItemPerLine     Layout = "an item per line"
	RowPerItem      Layout = "a row per item"
	RowPerTuple     Layout = "a row per tuple"
	RowPerJudgment  Layout = "a row per judgment"
	RowPerItemShown Layout = "a row per item shown"
	RowPerRating    Layout = "a row per rating"
	RowPerRater     Layout = "a row per rater"
	RowPerOutput    Layout = "a row per output"
	ColumnPerSystem Layout = "a column per system"

	TupleInOneCell              Layout = "a tuple in one cell"
	RadioButtons                Layout = "radio buttons"
	AnswersInJSON               Layout = "answers in JSON"
	RowPerItemShownWithTwoMarks Layout = "a row per item shown with two marks"
	BestRowsThenWorstRows       Layout = "best rows then worst rows"
	WinnerAndLoser              Layout = "winner and loser"
	TwoItemsAndVerdict          Layout = "two items and a verdict"
	QualtricsProject            Layout = "a Qualtrics MaxDiff project"
	QualtricsQuestion           Layout = "a Qualtrics MaxDiff question"
	RowPerRespondent            Layout = "a row per respondent"
	RatingLists                 Layout = "a list of ratings per item"
)

// option returns the value of the option layout that selects it, such as row-per-item.
func (l Layout) option() string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(string(l), "a "), " ", "-"))
}

func (l Layout) candidate() Candidate { return Candidate{string(l), Settings{"layout": {l.option()}}} }

// A Role is what a column was taken for. Where an option sets it, it has that option's name.
type Role string

// The roles.
const (
	Unused        Role = ""
	RoleItem      Role = "item"
	RoleBest      Role = "best"
	RoleWorst     Role = "worst"
	RoleAnnotator Role = "annotator"
	RoleQuestion  Role = "question"
	RoleValue     Role = "value"
	RoleRating    Role = "rating"
	RoleDimension Role = "dimension"
	RoleStatus    Role = "status"
	RoleBlock     Role = "block"
	RoleHalf      Role = "half"
	RoleMatters   Role = "matters"
	RoleTime      Role = "time"
	RoleSeconds   Role = "seconds"
	RoleID        Role = "id"
	RoleText      Role = "text"
	RoleMedia     Role = "media"
	RoleContext   Role = "context"
	RoleTie       Role = "tie"
	RolePrompt    Role = "prompt"
	RoleCategory  Role = "category"
	RolePromptID  Role = "prompt-id"
	RoleSystem    Role = "system"
	RoleOutput    Role = "output"
	RoleVersion   Role = "version"
)

// A Column is one column of a file's header.
type Column struct {
	Name string
	// Key names the column in Settings: its name or, where that would not do, its number.
	Key  string
	Role Role
}

// OddRows are the rows of a file that are odd in the same way.
type OddRows struct {
	// Kind says what is odd, and what became of the rows.
	Kind  string
	Count int
	// Lines has all their lines.
	Lines []int
}

func (o OddRows) String() string {
	text := study.Plural(o.Count, "row") + " " + o.Kind
	if len(o.Lines) == 0 {
		return text
	}
	lines := lists.Map(o.Lines[:min(len(o.Lines), shownLines)], strconv.Itoa)
	switch {
	case o.Count == 1:
		return text + ": line " + lines[0]
	case o.Count > len(lines):
		lines = append(lines, "…")
	}
	return text + ": lines " + strings.Join(lines, ", ")
}

// A Reading says how one file was read, or how far that got before a failure.
type Reading struct {
	File, Format string
	Layout       Layout
	// HeaderLine is 0 if no row was taken for a header.
	HeaderLine int
	Columns    []Column
	FirstRows  [][]string
	// Choices is how the best and worst cells were understood.
	Choices Choices
	// Count is the number of judgments, ratings, tuples or items taken.
	Count int
	Odd   []OddRows
	Bad   []BadRow
	// Candidates are the likeliest ways to read a file that was refused.
	Candidates []Candidate
	// Remarks are other things that the user should know, each a sentence.
	Remarks []study.Message
	// Models names the annotators of the rows that are model-labelled, whether or not those count.
	Models []string

	of Contents
}

const (
	shownRows  = 8
	shownLines = 5
)

func (r *Reading) remark(format string, args ...any) {
	r.Remarks = append(r.Remarks, study.Messagef(format, args...))
}

// Notes returns the reading as lines for standard error.
func (r *Reading) Notes() []study.Message {
	summary := fmt.Sprintf("%s: %s; %s, %s", r.File, study.Plural(r.Count, strings.TrimSuffix(string(r.of), "s")), r.Format, r.Layout)
	if r.HeaderLine > 1 {
		summary += fmt.Sprintf(", header on line %d", r.HeaderLine)
	}
	notes := []study.Message{study.Messagef("%s", summary)}
	if columns := r.columnsByRole(); columns != "" {
		notes = append(notes, indented(columns))
	}
	if len(r.Bad) > 0 {
		notes = append(notes, indented("left out: "+badRows(r.Bad).String()))
	}
	for _, odd := range r.Odd {
		notes = append(notes, indented(odd.String()))
	}
	for _, remark := range r.Remarks {
		notes = append(notes, study.Messagef("  %s", remark))
	}
	return notes
}

func indented(text string) study.Message { return study.Messagef("  %s", text) }

func (r *Reading) columnsByRole() string {
	var roles []Role
	names := map[Role][]string{}
	for _, column := range r.Columns {
		if column.Role == Unused || r.Layout == ItemPerLine {
			continue
		}
		if names[column.Role] == nil {
			roles = append(roles, column.Role)
		}
		names[column.Role] = append(names[column.Role], column.Name)
	}
	var parts []string
	for _, role := range roles {
		parts = append(parts, fmt.Sprintf("%s: %s", role, tabular.QuoteAll(names[role])))
	}
	if r.Choices != "" {
		parts = append(parts, "choices: "+r.Choices.Description())
	}
	return strings.Join(parts, "; ")
}

// A Report says how the files of one study were read.
type Report struct {
	Files []*Reading
	// Similar has groups of items that differ only in spacing, case or
	// punctuation. They are not merged.
	Similar [][]string
}

// Notes returns the report as lines for standard error.
func (r *Report) Notes() []study.Message {
	var notes []study.Message
	for _, file := range r.Files {
		notes = append(notes, file.Notes()...)
	}
	if len(r.Similar) > 0 {
		notes = append(notes, study.Messagef("Items that differ only in spacing, case or punctuation are kept apart (%s):", study.Plural(len(r.Similar), "group")))
		for _, group := range r.Similar[:min(len(r.Similar), shownLines)] {
			notes = append(notes, indented(tabular.QuoteAll(group)))
		}
	}
	return notes
}

func (r *Report) begin(file tabular.File, of Contents) *Reading {
	reading := &Reading{File: file.Name, of: of}
	r.Files = append(r.Files, reading)
	return reading
}

// nothingFound explains files that were understood, but have no row that counts.
func (r *Report) nothingFound(of Contents) error {
	if len(r.Files) != 1 {
		return study.Errorf(study.Invalid, "the files have no %s that count", of)
	}
	file, cause := r.Files[0], study.Messagef("there are no rows under the header")
	if len(file.Odd) > 0 {
		cause = study.Messagef("%s", file.Odd[0])
	} else if len(file.Remarks) > 0 {
		cause = file.Remarks[len(file.Remarks)-1]
	} else if len(file.FirstRows) > 0 {
		cause = study.Messagef("their cells are blank")
	}
	return study.Errorf(study.Invalid, "%s has no %s that count: %s", file.File, of, cause)
}
