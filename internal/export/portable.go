package export

import (
	_ "embed"
	"strings"

	"github.com/repro-project/repro/internal/page"
)

//go:embed helpers/portable.js
var portableHelpers string

// publishPortable is how a test that has no locators of its own to match roles and labels reaches those of repro's agent.
const publishPortable = `openShadowRoots();
installQuiet();
const reactions = countReactions();
window.__reproTest = {
  resolveLocator,
  read: (locator, property, name) => {
    const value = measure(locator ? resolveLocator(locator) : [document.documentElement], { property, name });
    return property === 'content' && value ? value + '+' + reactions() : value;
  },
  `

// pageScript is what a Go or Cypress test runs in every page. It offers resolveLocator, read and the named functions.
func pageScript(functions ...string) string {
	publish := publishPortable + strings.Join(functions, ", ") + "\n};"
	return "(() => {\n" + needed(publish, declarations(standIns, portableHelpers, page.Agent)) + "\n\n" + publish + "\n})();"
}
