package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// The names under which columns are known, the surest first. Case, spaces and punctuation do not count.
var (
	annotatorNames = append(withIDs("annotator", "worker", "rater", "respondent", "participant", "user", "coder", "judge", "labeler", "labeller",
		"contributor", "subject", "assessor", "evaluator", "prolific", "prolificpid", "resp", "subj", "ppt", "pp", "pid", "uid", "responseid", "turker"),
		"personid", "subid", "studentid", "reviewerid", "voterid", "mturkid", "sonaid", "sysrespnum", "respnum")
	itemNames = withIDs("item", "stimulus", "word", "term", "phrase", "sentence", "text", "option", "alternative", "issue",
		"object", "attribute", "concept", "stim", "tweet", "comment", "image", "picture")
	questionNames = withIDs("question", "tuple", "trial", "set", "choiceset", "task", "block", "screen", "q", "ques")
	// privateNames say who or where somebody is, or let them resume their work. Such columns are never kept.
	privateNames = []string{"participantid", "prolificpid", "submissionid", "sessionid", "assignmentid", "completioncode", "enteredcode", "ip", "ipaddress",
		"name", "firstname", "lastname", "email", "emailaddress", "recipientfirstname", "recipientlastname", "recipientemail",
		"externalreference", "externaldatareference", "locationlatitude", "locationlongitude", "locationaccuracy"}
	// tupleStems are what the items' columns are called, apart from their number.
	tupleStems = []string{"item", "option", "pair", "text", "sentence", "word", "term", "choice", "alternative", "stimulus", "x", ""}

	bestWords, worstWords = []string{"best", "most", "highest"}, []string{"worst", "least", "lowest"}

	platformPrefix = regexp.MustCompile(`(?i)^(input|answer|output|assignment|data)[.:]`)
	wordPattern    = regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+|\d+`)
)

func withIDs(names ...string) (all []string) {
	for _, name := range names {
		all = append(all, name+"id", name, name+"name", name+"number", name+"no")
	}
	return all
}

// keyOf reduces a column's name, without what crowd platforms put before it.
func keyOf(name string) string { return tabular.Key(platformPrefix.ReplaceAllString(name, "")) }

// wordsOf splits "Answer.mostPositive_2" into most, positive and 2.
func wordsOf(name string) []string {
	words := wordPattern.FindAllString(norm.NFKC.String(platformPrefix.ReplaceAllString(name, "")), -1)
	return lists.Map(words, strings.ToLower)
}

// splitNumber returns a name's words without their last number or lone letter, and that as a number, A being 1.
func splitNumber(words []string) (stem string, number int, ok bool) {
	without := func(i int) string { return strings.Join(slices.Concat(words[:i], words[i+1:]), "") }
	for i, word := range slices.Backward(words) {
		if number, err := strconv.Atoi(word); err == nil {
			return without(i), number, true
		}
	}
	for i, word := range slices.Backward(words) {
		// In ITEMA or itema nothing marks where the letter starts.
		if start, letter := word[:len(word)-1], word[len(word)-1]; 'a' <= letter && letter <= 'j' && (start == "" || len(words) == 1 && slices.Contains(tupleStems, start)) {
			return without(i) + start, int(letter-'a') + 1, true
		}
	}
	return "", 0, false
}

// A family is columns whose names differ only in a running number or letter,
// such as Item1 to Item4 or option_a to option_d, in that order.
type family struct {
	stem    string
	columns []int
}

// families returns those among the free columns, left to right. Numbers with a gap make none:
// with Item1, Item2 and Item4, tuples would silently lose an item.
func (t *table) families() (found []family) {
	type kin struct{ prefix, stem string }
	members, numbers := map[kin][]int{}, make([]int, len(t.Header))
	var order []kin
	for _, column := range t.free() {
		name := t.Header[column]
		stem, number, ok := splitNumber(t.words[column])
		// Several columns may be called "item", which pandas renames item, item.1, item.2.
		if key := t.keys[column]; !ok && key != "" && slices.Contains(tupleStems, key) && (len(t.byKey[key]) > 1 || slices.Contains(t.Header, name+".1")) {
			stem, number, ok = key, len(members[kin{"", key}]), true
		}
		if k := (kin{strings.ToLower(platformPrefix.FindString(name)), stem}); ok && stem != "unnamed" {
			if members[k] == nil {
				order = append(order, k)
			}
			members[k], numbers[column] = append(members[k], column), number
		}
	}
	for _, k := range order {
		columns := slices.SortedStableFunc(slices.Values(members[k]), func(a, b int) int { return numbers[a] - numbers[b] })
		columns = slices.CompactFunc(columns, func(a, b int) bool { return numbers[a] == numbers[b] })
		if first, n := numbers[columns[0]], len(columns); n > 1 && first <= 1 && numbers[columns[n-1]] == first+n-1 {
			found = append(found, family{k.stem, columns})
		}
	}
	return found
}

func hasFamily(header []string) bool { return headerOnly(header).families() != nil }

func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

func every[T any](all []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(all, func(one T) bool { return !holds(one) })
}
