package importer

import (
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// Choices is a way in which best and worst cells point at a tuple's items.
type Choices string

// The ways to write a choice.
const (
	ByItem          Choices = "item"
	ByPosition      Choices = "position"
	ByLetter        Choices = "letter"
	ByPositionFrom0 Choices = "position-from-0"
	// Unchosen has the chosen items only under best and worst, and the others under the items' columns.
	Unchosen Choices = "unchosen"
)

// AllChoices lists the ways, in the order in which a tie between them is settled.
var AllChoices = []Choices{ByItem, ByPosition, ByLetter, ByPositionFrom0, Unchosen}

// Description says in words what a choice is.
func (c Choices) Description() string {
	return map[Choices]string{
		ByItem: "the item itself", ByPosition: "the item's position from 1", ByLetter: "the item's letter", ByPositionFrom0: "the item's position from 0",
		Unchosen: "the item itself, shown besides those in the items' columns",
	}[c]
}

func (c Choices) candidate() Candidate {
	return Candidate{"a choice is " + c.Description(), Settings{"choices": {string(c)}}}
}

// A place is what a choice says if it is not an item: a number or -1, and a letter from 1 or 0.
type place struct{ number, letter int }

var (
	noPlace      = place{number: -1}
	placePattern = regexp.MustCompile(`(?i)^(?:(?:item|option|choice|pair|text|sentence|word|term|model|system)[ _.-]?)?\(?(?:(\d)(?:[.,]0+)?|([a-i]))[.)]?$`)
)

func placeNamed(text string) place {
	if x, ok := tabular.ParseNumber(text); ok && x == float64(uint8(x)) {
		return place{number: int(x)}
	}
	switch match := placePattern.FindStringSubmatch(text); {
	case match == nil:
		return noPlace
	case match[1] != "":
		return place{number: int(match[1][0] - '0')}
	default:
		return place{number: -1, letter: int(strings.ToLower(match[2])[0]-'a') + 1}
	}
}

// A screen is a tuple with its choices as they are written. Its items may have blanks among them.
type screen struct {
	row
	dimension int32
	items     []int32
	choices   [2]int32
}

// A chooser finds the items that a table's choices point at.
type chooser struct {
	*table
	screens iter.Seq[*screen]
	// isItem marks the values found among the items.
	isItem []bool
	// places goes by a value's code, and has nil until that is asked for.
	places []*place
}

func (t *table) chooser(screens iter.Seq[*screen]) *chooser {
	return &chooser{table: t, screens: screens}
}

func (c *chooser) occursAsItem(code int32) bool {
	if c.isItem == nil {
		for s := range c.screens {
			c.isItem = append(c.isItem, make([]bool, len(c.Values)-len(c.isItem))...)
			for _, item := range s.items {
				c.isItem[item] = true
			}
		}
	}
	return c.isItem[code]
}

// isBlank takes NA for a blank, as R writes one, unless the choices are items and the file has such an item.
func (c *chooser) isBlank(how Choices, choice int32) bool {
	return choice == 0 || tabular.IsMissing(c.Values[choice]) && (how != ByItem || !c.occursAsItem(choice))
}

func (c *chooser) placeOf(choice int32) place {
	if int(choice) >= len(c.places) {
		c.places = append(c.places, make([]*place, int(choice)+1-len(c.places))...)
	}
	if c.places[choice] == nil {
		// A choice may also be the name of the item's column, or its side.
		key := keyOf(c.Values[choice])
		at := slices.IndexFunc(c.columns[RoleItem], func(column int) bool { return len(key) > 1 && c.keys[column] == key })
		if at < 0 && c.reading.Layout == TwoItemsAndVerdict {
			at = slices.Index([]string{"left", "right"}, key)
		}
		p := placeNamed(c.Values[choice])
		if at >= 0 {
			p = place{number: at + 1}
		}
		c.places[choice] = &p
	}
	return *c.places[choice]
}

// pick returns the position among items that the choice points at.
func (c *chooser) pick(how Choices, items []int32, choice int32) (at int) {
	switch {
	case choice == 0:
		return blankPick
	case how == ByItem:
		at = slices.Index(items, choice)
	case how == ByLetter:
		at = c.placeOf(choice).letter - 1
	case how == ByPosition:
		at = c.placeOf(choice).number - 1
	default:
		at = c.placeOf(choice).number
	}
	switch {
	case at >= 0 && at < len(items) && items[at] != 0:
		return at
	case c.isBlank(how, choice):
		return blankPick
	}
	return unmatchedPick
}

// A tally counts the choices that one way of reading them matches and misses, and has the first that it misses.
type tally struct {
	matched, missed int
	missLine, miss  int32
}

// fails reports whether so many choices match nothing that the file must be misread.
func (n tally) fails() bool { return 4*n.missed > n.matched }

// tally gives up once more than maxMisses choices fail to match.
func (c *chooser) tally(how Choices, maxMisses int) (n tally) {
	byItem := how == ByItem
	for s := range c.screens {
		for _, choice := range &s.choices {
			if byItem && choice != 0 && slices.Contains(s.items, choice) { // The usual case, without a call.
				n.matched++
			} else if at := c.pick(how, s.items, choice); at >= 0 {
				n.matched++
			} else if at == unmatchedPick {
				if n.missed++; n.miss == 0 {
					n.missLine, n.miss = s.line, choice
				}
			}
		}
		if n.missed > maxMisses {
			return tally{matched: -1}
		}
	}
	return n
}

// decide finds the way that matches most of the file's choices, or checks the given one.
func (c *chooser) decide() (Choices, error) {
	how, others := Choices(c.Get("choices")), []Choices(nil)
	switch {
	case how == "":
		how, others = ByItem, []Choices{ByPosition, ByLetter, ByPositionFrom0}
	case !slices.Contains(AllChoices, how):
		return "", study.Errorf(study.Invalid, "%s is item, position, letter, position-from-0 or unchosen, not %s", field("choices"), tabular.Quote(string(how)))
	case how == Unchosen:
		return how, nil
	}
	byItem := c.tally(how, math.MaxInt)
	most := byItem
	for _, other := range others {
		switch n := c.tally(other, most.missed); {
		case n.matched > most.matched:
			how, most = other, n
		case n.matched < most.matched || n.matched == 0 || n.fails() || how != ByItem:
		case c.reading.Layout == TwoItemsAndVerdict || c.reading.Layout == RowPerRespondent:
			return "", c.ask(study.Messagef("the choices can be read in two ways"), ByItem.candidate(), other.candidate())
		default:
			c.reading.remark("Each choice was read as the item itself, but could also be %s. If so, %s.", other.Description(), give("choices", string(other)))
		}
	}
	switch {
	case others != nil && most.fails() && c.looksUnchosen(byItem):
		return Unchosen, nil
	case most.fails():
		return "", c.Errorf(int(most.missLine), "the choice %s is not in its tuple, and %d of %d choices are like it, so the file is being misread. "+
			"Check the columns (%s, %s, %s) and how choices are written (%s)",
			tabular.Quote(c.Values[most.miss]), most.missed, most.matched+most.missed, field("items"), field("best"), field("worst"), field("choices"))
	case others != nil && how == ByPositionFrom0:
		candidates := []Candidate{ByPositionFrom0.candidate()}
		if items := c.columns[RoleItem]; c.reading.Layout == TwoItemsAndVerdict {
			candidates = append(candidates, Candidate{"1 means that " + c.quoted(items[0]) + " won", candidates[0].Settings.With(Settings{"items": {c.key(items[1]), c.key(items[0])}})})
		} else if !c.tally(ByPosition, math.MaxInt).fails() {
			candidates = append(candidates, Candidate{"0 means no answer", ByPosition.candidate().Settings})
		}
		return "", c.ask(study.Messagef("some choices are 0. Check that it stands for the first item"), candidates...)
	}
	return how, nil
}

// looksUnchosen reports whether the choices are hardly ever in their own row, and yet are items: many of them are
// in other rows. In one person's file no item may come twice, and then the order "best, worst, option1" must tell.
func (c *chooser) looksUnchosen(byItem tally) bool {
	filled, elsewhere, places := byItem.matched+byItem.missed, 0, 0
	if 50*byItem.matched > filled || len(c.columns[RoleBest]) != 1 {
		return false
	}
	for s := range c.screens {
		for _, choice := range s.choices {
			if choice != 0 && c.occursAsItem(choice) {
				elsewhere++
			} else if c.placeOf(choice) != noPlace {
				places++
			}
		}
	}
	first := c.column(RoleItem)
	return 4*elsewhere >= filled || byItem.matched+places == 0 && first >= 2 && slices.Equal(c.keys[first-2:first+1], []string{"best", "worst", "option1"})
}

// addAll decides how the choices are written, and adds each screen's judgment.
func (c *chooser) addAll() (err error) {
	if c.reading.Choices, err = c.decide(); err != nil {
		return err
	}
	for s := range c.screens {
		how, items, shown := c.reading.Choices, s.items, s.items
		if slices.Contains(items, 0) {
			shown = lists.Filter(items, func(item int32) bool { return item != 0 })
		}
		if how == Unchosen {
			shown = append(slices.Compact(lists.Filter(s.choices[:], func(choice int32) bool { return !c.isBlank(ByItem, choice) })), shown...)
		}
		if how == Unchosen || how == ByItem {
			how, items = ByItem, shown
		}
		best, worst := slices.Index(shown, s.choices[0]), slices.Index(shown, s.choices[1])
		if how != ByItem || best < 0 || worst < 0 {
			best, worst = c.pick(how, items, s.choices[0]), c.pick(how, items, s.choices[1])
		}
		// A repeat of the header never gets here, so this one has another order.
		if best == unmatchedPick && worst == unmatchedPick && c.named(c.Values[s.choices[0]]) >= 0 && c.named(c.Values[s.choices[1]]) >= 0 {
			return c.Errorf(int(s.line), "this is another header, with %s where the first has the best choice. Give each table as a file of its own", tabular.Quote(c.Values[s.choices[0]]))
		}
		if len(items) != len(shown) {
			best, worst = amongFilled(items, best), amongFilled(items, worst)
		}
		c.addJudgment(s.row, s.dimension, shown, best, worst)
	}
	return nil
}

// amongFilled turns a position among the cells into one among the filled cells.
func amongFilled(items []int32, pick int) int {
	return pick - len(lists.Filter(items[:max(pick, 0)], func(item int32) bool { return item == 0 }))
}
