package intent

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func sayExpected(e *Expectation) string {
	if e == nil {
		return "?"
	}
	return joinWords(" ", e.Subject, quoted(e.Literal), labelled("in ", e.Context), fmt.Sprintf("[%s %s %s]", e.Property, e.Holds.Op, e.Holds.Value))
}

func sayGoal(goal Goal) string {
	var said []string
	for _, part := range goal.Parts {
		switch {
		case part.Checks:
			said = append(said, sayExpected(part.Expected))
		case part.LogIn:
			said = append(said, "LOG IN")
		case part.Unread:
			said = append(said, "UNREAD "+part.Text)
		}
		for _, unit := range part.Units {
			said = append(said, unit.String())
		}
	}
	return strings.Join(said, "; ")
}

func TestExpectations(t *testing.T) {
	for words, want := range map[string]string{
		"the total is 12.00":                     "the total [text reads 12.00]",
		"The total should be $1,200.00.":         "The total [text reads $1,200.00]",
		"expect the status to be Paid":           "the status [text reads Paid]",
		`the status is not "Paid"`:               "the status [text omits Paid]",
		`the heading is exactly "Your cart"`:     "the heading [text is Your cart]",
		`the cart contains the Ceramic Mug`:      "the cart [text shows Ceramic Mug]",
		`"Mug" is in the cart`:                   "the cart [text shows Mug]",
		`the list does not contain "Mug"`:        "the list [text omits Mug]",
		`“Saved” is shown`:                       `"Saved" [visible is true]`,
		`the page shows "Tea and cake"`:          `"Tea and cake" [visible is true]`,
		`I should not see "Error"`:               `"Error" [visible is false]`,
		`the "Pay" button isn't disabled`:        `the "Pay" button [disabled is false]`,
		`the "Terms" checkbox is checked`:        `the "Terms" checkbox [checked is true]`,
		"the dialog is closed":                   "the dialog [visible is false]",
		"there is no spinner":                    "spinner [visible is false]",
		"the table has 1 row":                    "row in the table [count is 1]",
		"there are at least three results":       "results [count more_than 2]",
		"the Email field is empty":               "the Email field [value is ]",
		"the cart is empty":                      "the cart [text shows is empty]",
		"the URL contains /cart":                 "[url contains /cart]",
		`the page title is "Shop"`:               "[title reads Shop]",
		"there are no JavaScript errors":         "[errors is ]",
		`验证总价是 12.00`:                            "总价 [text reads 12.00]",
		"the total is correct":                   "?",
		"the total is more than 5":               "?",
		"the button is disabled for guests":      "?",
		"the cart is not empty":                  "?",
		`the total is "1" or "2"`:                "?",
		"it works":                               "?",
		`the name is "A" and the price is right`: "the name [text reads A]; ?",
	} {
		if got := sayGoal(ReadGoal("", nil, []string{words})); got != want {
			t.Errorf("%s\n got %s\nwant %s", words, got, want)
		}
	}
}

func TestGoals(t *testing.T) {
	for words, want := range map[string]string{
		"log in, add a mug to the cart, and check that the total is 12.00": "LOG IN; click add to cart in a mug; the total [text reads 12.00]",
		`Check "Terms", verify "Ready" is shown, then click Pay`:           `check "Terms"; "Ready" [visible is true]; click Pay`,
		`Search for "tea". The page should show "Green tea".`:              `type "tea" in search; key "Enter"; "Green tea" [visible is true]`,
		`Select Red, Blue and close the panel by pressing Escape`:          `choose "Red"; choose "Blue"; key "Escape"`,
		`Choose File > Export`:                                                           `hover "File"; click "Export"`,
		`Use the Country drop-down to pick "Peru"`:                                       `choose "Peru" in the Country drop-down`,
		`Tick Red, Dark blue and Green`:                                                  `check Red; check Dark blue; check Green`,
		`Tick Terms and Conditions`:                                                      `check Terms and Conditions`,
		`Choose March 5, 2024`:                                                           `choose "March 5, 2024"`,
		`Set Name to "Ann", Age to 30 and City to "Oslo"`:                                `fill Name with "Ann"; fill Age with "30"; fill City with "Oslo"`,
		`Enter the name "Ann" and the city "Oslo" in the form`:                           `fill name with "Ann"; fill city with "Oslo"`,
		`Type "x" into the "A" and "B" fields`:                                           `type "x" in the "A" and "B" fields`,
		`Click the button in the row named "Ann"`:                                        `click the button in the row named "Ann"`,
		"Sign in as sam@example.com with password tea, log out and sign in as the owner": "LOG IN; click log out; UNREAD sign in as the owner",
		`Frobnicate the widget and make sure "Done" appears`:                             `UNREAD Frobnicate the widget; "Done" [visible is true]`,
	} {
		if got := sayGoal(ReadGoal("", []string{words}, nil)); got != want {
			t.Errorf("%s\n got %s\nwant %s", words, got, want)
		}
	}
}

func TestEveryCheckOfAGoalIsAccountedFor(t *testing.T) {
	words := strings.Fields(`the total is not "x" 3 rows shown no in has click a , empty 是 URL contains exactly`)
	random := rand.New(rand.NewPCG(8, 8))
	for range 500 {
		text := "click Save and check that the"
		for range 1 + random.IntN(7) {
			text += " " + words[random.IntN(len(words))]
		}
		parts := ReadGoal("", []string{text}, nil).Parts
		if len(parts) < 2 || !parts[1].Checks {
			t.Fatalf("%s: %+v", text, parts)
		}
		if e := parts[1].Expected; e != nil && (e.Holds == e.Fails || e.Holds.Op.ByWording() && e.Holds.Value == "") {
			t.Errorf("%s: %+v", text, e)
		}
	}
}
