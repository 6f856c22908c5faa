package locate

// Every number that ranking depends on.
const (
	// How nearly two words mean the same.
	relatedTranslation = 0.92
	relatedPicture     = 0.9
	relatedSense       = 0.84 // two Chinese words with one translation
	relatedTypo        = 0.84
	relatedUse         = 0.76 // two things that one picture stands for
	relatedSynonym     = 0.74
	relatedPart        = 0.6

	// How much a word of the description counts.
	weightAction    = 1.5
	weightContent   = 1.0
	weightKind      = 0.6
	weightTrait     = 0.6
	weightCharacter = 0.5 // one character of a Chinese word that the lexicon lacks
	weightVagueKind = 0.35
	weightNoise     = 0.15
	// A word loses weight from being in rareWord different labels, down to weightCommon at commonWord.
	weightCommon = 0.55
	rareWord     = 3
	commonWord   = 10

	// What it is worth to find a word in each part of an element.
	inName        = 1.0
	inPlaceholder = 0.95
	inIconHints   = 0.94
	inKind        = 0.95
	inWrapper     = 0.93 // the caption of the widget or form item that holds only this field
	inContent     = 0.85 // somewhere inside a container of the kind asked for
	inValue       = 0.8
	inHints       = 0.72
	inOptions     = 0.7
	inSurrounding = 0.7
	inHref        = 0.6
	inShape       = 0.48 // "price" for "$80", which is not enough for a match by itself
	inColumn      = 0.8  // a cell's header

	// precisionFloor is what is left of a score when the element's caption says much besides the words.
	precisionFloor = 0.5
	// quotedPrecision is the least precision of a text that has a quoted phrase in it.
	quotedPrecision = 0.5
	// secondHand scales an element that has none of the naming words itself.
	secondHand = 0.72
	// An element with no word of the description gets these for suiting the purpose and for the words around it.
	// Together they stay below leastClose.
	onlyPurpose = 0.2
	onlyAround  = 0.35
	// borrowing scales an element that has some of them only around it, when another has them all.
	borrowing = 0.85
	// withoutVerb scales the reading of "open the Forms menu" that leaves the verb out.
	withoutVerb = 0.9
	// offKind scales an element that is not what the last word says it is, and nearKind one that is only loosely so.
	offKind  = 0.78
	nearKind = 0.92
	// namesake scales the link "Charts" for "the sales chart".
	namesake = 0.68
	// soleOfKind is the score of the only dialog or table there is, when the other words are not on it.
	soleOfKind = 0.56

	// How a word spreads from where it is to the elements around it.
	acrossItems  = 0.3 // out of a row, a form item or a layer
	perLevel     = 0.98
	underHeading = 0.9
	snugSize     = 12.0 // the number of elements up to which a container is all one neighbourhood
	nearDistance = 150.0

	// What it costs to be in the wrong place.
	scopeRival    = 0.45 // another candidate is in the place named
	scopeUnknown  = 0.1  // no candidate is
	awayFromOwner = 0.02
	scopeAbsent   = 0.45 // what is left when a named row or a dialog is required and the element is not in it

	// The state of an element scales its score.
	whenHidden         = 0.8
	whenCovered        = 0.62
	whenCoveredSubject = 0.85
	whenDisabled       = 0.95
	// wrongSide is lost at the edge opposite the one that is named.
	wrongSide = 0.1

	// These are added, to break ties.
	bonusPicked   = 0.15 // by an ordinal or a position
	bonusRecent   = 0.06
	bonusFloating = 0.05
	bonusVerbatim = 0.04
	bonusMain     = 0.03
	bonusMention  = 0.02
	bonusNearLast = 0.02
	bonusInView   = 0.01

	// Confidence.
	leastListed = 0.1
	leastClose  = 0.5
	leastClear  = 0.8
	clearLead   = 0.08
	// A leader whose fit is below leastSure has to lead by looseLead.
	leastSure = 0.9
	looseLead = 0.16
	// leastAccount is how well a clear match accounts for each naming word.
	leastAccount = 0.3
	// sideLead is the share of the viewport by which the element on a side is beyond an unlike one.
	sideLead = 0.15
	// peerBand is how far behind the best an element can be and still be counted by an ordinal.
	peerBand = 0.12

	// crowding scales what is behind the first two of an unclear match, if it is not shown or repeats what is ahead of it.
	crowding = 0.6

	mostCandidates = 30
)
