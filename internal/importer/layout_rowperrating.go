package importer

import "extrema/internal/study"

// rowPerRating is rater, word, valence, arousal: a column per dimension, or one of ratings beside one of dimensions.
var rowPerRating = layout{RowPerRating, []Role{RoleItem, RoleRating}, func(t *table) bool {
	isSure := t.takeRatedItem()
	if t.column(RoleDimension) >= 0 && !t.has("columns") {
		t.assign(RoleRating, t.find(ratingNames...))
	}
	values, item := t.ratingColumns(), t.column(RoleItem)
	t.assign(RoleRating, values...)
	if item < 0 || t.numberedRaters(values) != nil || t.hasRatingLists(values) {
		return false
	}
	return isSure || t.hasDimensions(values) || t.ratersRepeat() ||
		t.column(RoleAnnotator) < 0 && (len(values) == 1 || t.keys[item] == "id" && t.profile(item).repeats)
}, func(t *table) error {
	switch values, topic := t.columns[RoleRating], t.find(topicNames...); {
	case len(values) == 1 && topic >= 0 && t.holdsText(topic):
		t.take(RoleDimension, topicNames...)
	case len(values) > 1 && t.column(RoleDimension) >= 0 && !t.has("columns"):
		return t.ask(study.Messagef("%s names each row's dimension, so %s would be pooled. Or choose the ratings %s", t.quoted(t.column(RoleDimension)), t.quoted(values...), with("columns")),
			Candidate{"each column of ratings is a dimension", Settings{"dimension-column": {NoColumn}}})
	}
	if t.column(RoleAnnotator) < 0 && t.find("count") >= 0 && !t.has("columns") {
		if err := t.askAboutCounts(); err != nil {
			return err
		}
	}
	return t.readRatings(func(name string) ratingColumn { return ratingColumn{dimension: name} })
}}
