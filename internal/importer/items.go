package importer

import (
	"cmp"
	"iter"
	"slices"

	"extrema/internal/importer/media"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// Items are an item list, and how it was read.
type Items struct {
	Report
	List study.ItemList
}

var (
	idNames    = []string{"id", "itemid", "textid", "sentenceid", "wordid", "termid", "tweetid", "commentid", "stimulusid"}
	mediaNames = []string{"media", "image", "audio", "video", "imageurl", "audiourl", "videourl", "mediaurl"}
	textNames  = []string{"text", "item", "sentence", "phrase", "word", "term", "stimulus", "tweet", "comment", "statement",
		"content", "itemtext", "utterance", "items", "words", "terms", "sentences", "texts"}
)

// ReadItems reads a list of items: one on each line, or a table. Pasted text is
// a file whose name has no extension. The result is never nil: after a failure
// it has no List, and its Reading shows how far the file got.
func ReadItems(file tabular.File, o Options) (*Items, error) {
	result := &Items{}
	reading := result.begin(file, OfItems)
	sheet, isTable, err := openItems(file, o)
	if err != nil {
		return result, err
	}
	if !isTable {
		o = o.with(Settings{"text": {"1"}, "id": nil, "media": nil, "block": nil, "context": nil, "ignore": nil})
	}
	t, err := reading.start(sheet, o, nil)
	if err != nil {
		return result, err
	}
	defer t.publish()
	if reading.Layout = ItemPerLine; isTable {
		reading.Layout, err = RowPerItem, t.takeListColumns()
	} else if first := reading.FirstRows; len(first) > 0 && !o.has("lines") && !o.has("no-header") && (isItemHeader(first[0]) || file.Extension() == ".csv") {
		reading.remark("The first line, %s, was read as an item. If it is a header, %s.", tabular.Quote(first[0][0]), give("text", "1").Or("delete it"))
	}
	if err == nil {
		result.List, err = t.readItems()
	}
	result.findSimilar(result.List.Items)
	result.findSimilar(textsAsIDs(result.List.Items))
	return result, err
}

func (t *table) takeListColumns() error {
	t.take(RoleID, idNames...)
	t.take(RoleBlock, "block")
	t.take(RoleContext, "context")
	// Our own exports have the id under "item" and the text under "text".
	if text := t.take(RoleText, textNames...); text >= 0 && t.keys[text] == "text" {
		t.take(RoleID, "item")
	}
	// Beside a text, an address is more often that of the page which the text is from.
	if url := t.find("url"); t.take(RoleMedia, mediaNames...) < 0 && url >= 0 && !t.has("media") {
		if t.column(RoleText) < 0 && len(t.free()) == 1 || t.mostly(func(cells []string) bool {
			return cells[url] == "" || media.Recognise([]study.Item{{Text: cells[url]}})
		}) {
			t.assign(RoleMedia, url)
		} else {
			t.reading.remark("Annotators do not see %s. If it has images, sounds or videos, %s.", t.quoted(url), give("media", "url").Or("call it “media”"))
		}
	}
	switch others := t.free(); {
	case t.column(RoleText) >= 0 || t.column(RoleMedia) >= 0 || len(others) == 0 && t.column(RoleID) >= 0:
	case len(others) == 1 && (t.column(RoleID) >= 0 || t.HeaderLine == 0):
		t.assign(RoleText, others[0])
	default:
		isSure := t.hasSureHeader() || t.column(RoleID) >= 0 && !t.has("id")
		for column := 0; column < len(t.Header) && !isSure; column++ {
			t.reading.Columns[column].Key = t.number(column) // Choosing a column then does not make its first cell a name.
		}
		return t.Errorf(t.HeaderLine, "no column is called \"text\". Name the items' column %s, or %s if each whole line is an item. The columns are %s",
			with("text").Or("“text”"), tick("lines").Or("paste them"), tabular.QuoteAll(t.Header))
	}
	if len(t.Header) > 1 && t.headerMayBeData() {
		return t.askAboutHeader()
	}
	return t.refuseTwins()
}

func (t *table) readItems() (study.ItemList, error) {
	others := slices.Sorted(slices.Values(slices.Concat(t.free(), t.columns[ignored])))
	list, lines := study.ItemList{Columns: append([]string(nil), lists.At(t.Header, others)...)}, map[string]int{}
	id, text, file, block, context := t.column(RoleID), t.column(RoleText), t.column(RoleMedia), t.column(RoleBlock), t.column(RoleContext)
	if text < 0 && file < 0 {
		text = id
	}
	for row := range t.listRows() {
		item := study.Item{ID: row.Cell(id), Text: row.Cell(text), Media: row.Cell(file), Block: row.Cell(block), Context: row.Cell(context)}
		if id < 0 {
			item.ID = cmp.Or(item.Text, item.Media)
		}
		if len(others) > 0 {
			item.Extra = lists.Map(others, row.Cell)
		}
		switch first, line := lines[item.ID], int32(row.Line); {
		case item.Text == "" && item.Media == "":
			t.bad(line, "the item has no text. Fill it in, or delete the row")
		case item.ID == "":
			t.bad(line, "the item %s has no id. Fill it in, or remove the column %s", tabular.Quote(item.Text), t.quoted(id))
		case len(list.Items) == maxItems:
			return study.ItemList{}, study.Errorf(study.TooLarge, "%s has more than the limit of %d items", t.Name, maxItems)
		case len(list.Items)*len(row.Cells) > tabular.MaxHeldCells:
			return study.ItemList{}, study.Errorf(study.TooLarge, "%s has more than the limit of %d cells for an item list", t.Name, tabular.MaxHeldCells)
		case first == 0 || t.Repeats:
			lines[item.ID], list.Items = row.Line, append(list.Items, item)
		case id >= 0:
			t.bad(line, "a repeated id, %s on lines %d and %d. Give each item an id of its own", tabular.Quote(item.ID), first, line)
		default:
			t.bad(line, "a repeated item, %s on lines %d and %d. Delete the repeats or, if they are different items, add a column \"id\" that tells them apart", tabular.Quote(item.ID), first, line)
		}
	}
	return t.finishList(list)
}

// listRows yields the rows of a list, and records those that cannot be read.
func (t *table) listRows() iter.Seq[tabular.Row] {
	return func(yield func(tabular.Row) bool) {
		for row, err := range t.Rows() {
			if err != nil && row.Line > 0 && t.err == nil {
				t.refused(row.Line, err)
			} else if t.err = cmp.Or(t.err, err); t.err != nil || !yield(row) {
				return
			}
		}
	}
}

func (t *table) finishList(list study.ItemList) (study.ItemList, error) {
	t.reading.Count = len(list.Items)
	if err := t.finish(); err != nil {
		return study.ItemList{}, err
	} else if len(list.Items) == 0 {
		return list, study.Errorf(study.Invalid, "%s has no %s", t.Name, t.reading.of)
	}
	return list, nil
}
