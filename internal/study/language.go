package study

import (
	"embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/bidi"

	"extrema/internal/study/lists"
)

// A Locale holds every phrase in one language. All but the English one are model-translated.
type Locale struct {
	// Tag names its file, and Name is the language's own name for itself.
	Tag  string
	Name string `json:"name"`
	// Dimension words the question of a study that words none.
	Dimension Dimension `json:"dimension"`
	// Phrases are in the order of the annotator's path.
	Phrases []Wording `json:"phrases"`
}

// A Wording is a phrase and its text.
type Wording struct {
	Phrase Phrase `json:"phrase"`
	Text   string `json:"text"`
}

//go:embed locales/*.json
var localeFiles embed.FS

// Locales lists the languages that are built in, by tag.
var Locales = sync.OnceValue(func() (list []*Locale) {
	files, _ := localeFiles.ReadDir("locales") // Embedded files always read.
	for _, file := range files {
		content, _ := localeFiles.ReadFile("locales/" + file.Name())
		locale := &Locale{Tag: strings.TrimSuffix(file.Name(), ".json")}
		if err := json.Unmarshal(content, locale); err != nil {
			panic(err)
		}
		list = append(list, locale)
	}
	return list
})

// A writtenLanguage is what de and de-AT share, and zh-CN and zh-TW do not.
type writtenLanguage struct {
	base   language.Base
	script language.Script
}

func writtenAs(tag language.Tag) (w writtenLanguage) {
	w.base, _ = tag.Base()
	w.script, _ = tag.Script()
	return w
}

// locales are not found by a language.Matcher, which would give Ukrainians Russian.
var locales = sync.OnceValue(func() map[writtenLanguage]*Locale {
	found := map[writtenLanguage]*Locale{}
	for _, locale := range Locales() {
		found[writtenAs(language.Make(locale.Tag))] = locale
	}
	return found
})

// LocaleFor returns the locale of the first language that has one, or else the English one.
// The languages are one tag, or a list as in an Accept-Language header.
func LocaleFor(languages string) *Locale {
	// Every phrase on every page comes here, and the usual tag needs no parsing.
	if locale, found := lists.Find(Locales(), func(l *Locale) bool { return l.Tag == languages }); found {
		return locale
	}
	tags, _, _ := language.ParseAcceptLanguage(languages)
	for _, tag := range tags {
		if locale := locales()[writtenAs(tag)]; locale != nil {
			return locale
		}
	}
	return English()
}

// English returns the locale from which the others are translated.
func English() *Locale { return locales()[writtenAs(language.English)] }

// Say returns a phrase's text, which is English until it has been translated.
func (l *Locale) Say(phrase Phrase) string {
	i := slices.IndexFunc(l.Phrases, func(w Wording) bool { return w.Phrase == phrase })
	if i < 0 && l != English() {
		return English().Say(phrase)
	}
	return l.Phrases[i].Text
}

// Say returns a phrase in the study's own words, or else in its language.
func (s *Settings) Say(phrase Phrase) string {
	if own := s.Wording[phrase]; own != "" {
		return own
	}
	return LocaleFor(s.Language).Say(phrase)
}

// Direction returns "rtl" or "ltr", by the script of the study's language.
func (s *Settings) Direction() string {
	switch writtenAs(language.Make(s.Language)).script.String() {
	case "Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg":
		return "rtl"
	}
	return "ltr"
}

// DirectionOf returns the direction of most of a text's words, or the study's if they are even.
func (s *Settings) DirectionOf(text string) string {
	if direction := TextDirection(text); direction != "auto" {
		return direction
	}
	return s.Direction()
}

// TextDirection returns the direction of most of a text's words, or "auto" if they are even.
// Browsers go by the first letter, which turns an Arabic sentence round if it starts with a brand.
func TextDirection(text string) string {
	const firstRightToLeft = '\u0590'
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= firstRightToLeft }) {
		return "ltr" // Classing each word of five outputs takes a tenth of their page's time.
	}
	var left, right int
	for word := range strings.FieldsSeq(text) {
		switch {
		case strings.ContainsFunc(word, isOfClass(bidi.R, bidi.AL)):
			right++
		case strings.HasPrefix(word, "@") || strings.Contains(word, "://"):
			// Handles and addresses are Latin in any language.
		case strings.ContainsFunc(word, isOfClass(bidi.L)):
			left++
		}
	}
	switch {
	case right > left:
		return "rtl"
	case left > right || right == 0:
		return "ltr"
	}
	return "auto"
}

func isOfClass(classes ...bidi.Class) func(rune) bool {
	return func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		return slices.Contains(classes, properties.Class())
	}
}
