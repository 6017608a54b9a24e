package study

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json/v2"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

// Fingerprint identifies the study's present values under a JSON path, or all of them
// under "". A form sends it back for EditSince.
func (s *Study) Fingerprint(under Field) string {
	sums := url.Values{}
	for field, value := range s.choices() {
		if strings.HasPrefix(string(field), string(under)) {
			sums.Set(string(field), checksum(value))
		}
	}
	return sums.Encode()
}

// EditSince applies a form that was shown when the study had the given fingerprint. What the
// form sends as it was shown keeps its newer value. What has been changed both there and
// elsewhere is a conflict. edit must replace lists and maps, and not write into them.
func (s *Study) EditSince(fingerprint string, edit func(*Study) error) error {
	shown, _ := url.ParseQuery(fingerprint) // A value that it lacks is taken as sent.
	before := *s
	if err := edit(s); err != nil {
		return err
	}
	stored, sent := before.choices(), s.choices()
	for _, field := range slices.Sorted(maps.Keys(sent)) {
		was, is, wanted := shown.Get(string(field)), checksum(stored[field]), checksum(sent[field])
		switch {
		case was == "" || is == was || is == wanted:
		case wanted == was:
			sent[field].Set(stored[field])
		default:
			return Conflictf(field, "Someone has changed the %s since you opened this page, so nothing was saved. "+
				"Reload it to see their change, and then make yours.", field.inWords())
		}
	}
	return nil
}

// choices returns every value that a form may set, by its JSON path. A list or a map is one value.
func (s *Study) choices() map[Field]reflect.Value {
	choices := map[Field]reflect.Value{}
	var collect func(Field, reflect.Value)
	collect = func(path Field, value reflect.Value) {
		if value.Kind() != reflect.Struct {
			choices[path] = value
			return
		}
		for field, part := range value.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() {
				collect(path+"."+Field(cmp.Or(name, field.Name)), part)
			}
		}
	}
	collect("name", reflect.ValueOf(&s.Name).Elem())
	collect("dimensions", reflect.ValueOf(&s.Dimensions).Elem())
	collect("design", reflect.ValueOf(&s.Design).Elem())
	collect("settings", reflect.ValueOf(&s.Settings).Elem())
	return choices
}

func checksum(value reflect.Value) string {
	sum := sha256.New()
	_ = json.MarshalWrite(sum, value.Interface(), json.Deterministic(true)) // Only NaN fails, and validation refuses it.
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// fieldWords has the pages' words for the values whose JSON names are not.
var fieldWords = map[string]string{
	"dimensions": "questions", "kind": "kind of design", "tuple_size": "items per tuple", "factor": "design factor",
	"judgments_per_tuple": "number of judgments", "quota": "tasks per person", "lease_minutes": "minutes that a task is held",
	"preset": "recruiting platform", "exits": "completion codes", "reliability": "target reliability",
	"test_every": "tasks per test", "min_tests": "tests before screening", "min_accuracy": "lowest accuracy",
}

func (f Field) inWords() string {
	name := string(f[strings.LastIndex(string(f), ".")+1:])
	return cmp.Or(fieldWords[name], strings.ReplaceAll(name, "_", " "))
}
