package importer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

var (
	promptNames   = []string{"prompt", "prompttext", "question", "instruction", "input", "query", "source", "context"}
	promptIDNames = []string{"promptid", "questionid", "instructionid", "inputid", "queryid", "sourceid", "block"}
	systemNames   = []string{"system", "systemname", "modelname", "model", "generator", "systemid", "modelid"}
	outputNames   = []string{"output", "text", "response", "answer", "completion", "result", "generation", "translation", "summary"}
	categoryNames = []string{"category", "promptcategory"}
)

// What a blank output means. A row of its own says that the system was asked, but a cell in a system's column does not.
const blanksJudged, blanksMissing = "judged", "missing"

// ReadOutputs reads what systems made of prompts: a row per output, or a row per prompt with a column per
// system. Each output becomes an item in its prompt's block. The result is never nil.
func ReadOutputs(file tabular.File, o Options) (*Items, error) {
	result := &Items{}
	reading := result.begin(file, OfOutputs)
	sheet, err := tabular.Open(file, o.opening(OfOutputs, tabular.HeaderWith(slices.Concat(promptNames, promptIDNames)...)))
	if err != nil {
		return result, err
	}
	t, err := reading.start(sheet, o, nil)
	if err != nil {
		return result, err
	}
	defer t.publish()
	if err := t.takeOutputColumns(); err != nil {
		return result, err
	}
	result.List, err = t.readOutputs()
	return result, err
}

func (t *table) takeOutputColumns() error {
	t.take(RolePrompt, promptNames...)
	t.take(RolePromptID, promptIDNames...)
	t.take(RoleCategory, categoryNames...)
	// A file that numbers its models has their names in another column.
	if numbered := t.find(systemNames...); numbered >= 0 && t.holdsNumbers(numbered) {
		t.take(RoleSystem, "name")
	}
	isLong := t.take(RoleSystem, systemNames...) >= 0
	if t.reading.Layout = RowPerOutput; isLong {
		t.take(RoleMedia, mediaNames...)
		if t.column(RoleOutput) < 0 {
			t.assign(RoleOutput, t.find(outputNames...))
		}
	} else {
		t.reading.Layout = ColumnPerSystem
		t.take(RolePromptID, "id")
		if t.column(RoleOutput) < 0 {
			t.assign(RoleOutput, t.free()...)
		}
	}
	outputs := len(t.columns[RoleOutput])
	switch {
	case t.column(RolePrompt) < 0 && t.column(RolePromptID) < 0:
		return t.Errorf(t.HeaderLine, "no column is called \"prompt\". Name the prompts' column %s. The columns are %s", with("prompt").Or("“prompt”"), tabular.QuoteAll(t.Header))
	case isLong && (outputs > 1 || outputs == 0 && t.column(RoleMedia) < 0):
		return t.Errorf(t.HeaderLine, "with a column of systems, one column holds the outputs. Name it %s. The columns are %s", with("outputs").Or("“output”"), tabular.QuoteAll(t.Header))
	case !isLong && (outputs == 0 || !t.has("outputs") && hasAny(lists.At(t.keys, t.columns[RoleOutput]), outputNames...)):
		return t.Errorf(t.HeaderLine, "no column is called \"system\". Name the systems' column %s, or give each system a column of outputs", with("system").Or("“system”"))
	}
	return t.refuseTwins()
}

// A prompt is what all of its rows must agree on.
type prompt struct {
	text, category string
	// lines has the line of each system's output.
	lines map[string]int
}

func (t *table) readOutputs() (study.ItemList, error) {
	own := []string{study.SystemColumn}
	if t.column(RoleCategory) >= 0 {
		own = append(own, study.CategoryColumn)
	}
	others := slices.DeleteFunc(slices.Sorted(slices.Values(slices.Concat(t.free(), t.columns[ignored]))), func(column int) bool {
		return t.keys[column] == study.SystemColumn || t.keys[column] == study.CategoryColumn
	})
	outputs := t.columns[RoleOutput]
	if len(outputs) == 0 { // There are only media.
		outputs = []int{-1}
	}
	list, prompts := study.ItemList{Columns: slices.Concat(own, lists.Map(others, t.keptName))}, map[string]*prompt{}
	for row := range t.listRows() {
		cell := row.Cell
		line, text, category := int32(row.Line), cell(t.column(RolePrompt)), cell(t.column(RoleCategory))
		block := cmp.Or(cell(t.column(RolePromptID)), text)
		if prompts[block] == nil {
			prompts[block] = &prompt{text, category, map[string]int{}}
		}
		for _, column := range outputs {
			p, system := prompts[block], cell(t.column(RoleSystem))
			if t.reading.Layout == ColumnPerSystem {
				system = t.Header[column]
			}
			item := study.Item{
				ID: cmp.Or(cell(t.column(RoleID)), outputID(system, block)), Text: cell(column), Media: cell(t.column(RoleMedia)), Block: block, Context: p.text,
				Extra: slices.Concat([]string{system, category}[:len(own)], lists.Map(others, cell)),
			}
			isBlank := strings.TrimSpace(item.Text+item.Media) == ""
			if isBlank {
				item.Text = study.BlankOutput
			}
			switch first := p.lines[system]; {
			case block == "" || system == "":
				t.bad(line, "an output needs its prompt and its system. Fill them in, or delete the row")
			case text != "" && text != p.text || category != "" && p.category != "" && category != p.category:
				t.bad(line, "the prompt %s has another text or category in an earlier row. Give each prompt an id of its own, in a column \"prompt_id\"", tabular.Quote(block))
			case isBlank && t.Get("blanks") == blanksMissing:
				t.odd("with a blank output, which is left out", line)
			case isBlank && t.reading.Layout == ColumnPerSystem && t.Get("blanks") != blanksJudged:
				return study.ItemList{}, t.askAt(row.Line, study.Messagef("%s has a blank cell, which can mean two things", tabular.Quote(system)),
					Candidate{"the system gave no answer, and that is judged", Settings{"blanks": {blanksJudged}}},
					Candidate{"the system was not given the prompt", Settings{"blanks": {blanksMissing}}})
			case first > 0:
				t.bad(line, "%s has a second output for the prompt %s. Delete it, or tell the prompts apart in a column \"prompt_id\"", tabular.Quote(system), tabular.Quote(block))
			case len(list.Items) == maxItems || len(list.Items)*len(item.Extra) > tabular.MaxHeldCells:
				return study.ItemList{}, study.Errorf(study.TooLarge, "%s has more than the limit of %d outputs, or of %d cells", t.Name, maxItems, tabular.MaxHeldCells)
			case addressNames(cmp.Or(item.Media, mediaAddress(item.Text)), system):
				t.bad(line, "annotators could read the name %s in the address %s. Upload the files instead, or rename them", tabular.Quote(system), tabular.Quote(cmp.Or(item.Media, item.Text)))
			default:
				p.lines[system], list.Items = row.Line, append(list.Items, item)
			}
		}
	}
	return t.finishList(list)
}

// keptName renames a kept column that is called as an item's own field is, since exports would have two of that name.
func (t *table) keptName(column int) string {
	if slices.Contains([]string{"id", "text", "media", "block", "context", "standing"}, t.keys[column]) {
		return "original_" + t.Header[column]
	}
	return t.Header[column]
}

// outputID is the same in every file, so that a longer version of the list adds only what is new.
func outputID(system, prompt string) string {
	start := fmt.Sprintf("%.40s", OneLine(fmt.Sprintf("%.80s", prompt)))
	if start == prompt {
		return system + ": " + prompt
	}
	return fmt.Sprintf("%s: %s… %.6x", system, start, sha256.Sum256([]byte(prompt)))
}

// mediaAddress returns a text that will be taken for media, and else nothing.
func mediaAddress(text string) string {
	if address, _, _ := strings.Cut(text, "?"); study.KindOfName(address) != "" {
		return text
	}
	return ""
}

// addressNames reports whether a web address, which annotators' browsers get as it is, gives the system away.
func addressNames(address, system string) bool {
	return study.IsWebURL(address) && mentions(address, system)
}

// mentions reports whether a text has the name, however it is punctuated. A short name must be a word of its own.
func mentions(text, name string) bool {
	if key := tabular.Key(name); len(key) > 3 {
		return strings.Contains(tabular.Key(text), key)
	}
	return strings.Contains(" "+strings.Join(wordsOf(text), " ")+" ", " "+strings.Join(wordsOf(name), " ")+" ")
}
