package browser

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
)

// commands are looked for on PATH, in order.
var commands = []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge"}

// places are where installers put a browser, by operating system.
var places = map[string][]string{
	"darwin": {
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"${HOME}/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
	},
	"windows": {
		`${LOCALAPPDATA}\Chromium\Application\chrome.exe`,
		`${ProgramFiles}\Google\Chrome\Application\chrome.exe`,
		`${ProgramFiles(x86)}\Google\Chrome\Application\chrome.exe`,
		`${LOCALAPPDATA}\Google\Chrome\Application\chrome.exe`,
		`${ProgramFiles(x86)}\Microsoft\Edge\Application\msedge.exe`,
	},
}

// installers are the commands that install a browser, by operating system.
var installers = map[string]string{
	"darwin":  "brew install --cask google-chrome",
	"windows": "winget install Google.Chrome",
}

// ErrNotFound means that there is no browser to launch.
var ErrNotFound = errors.New("no Chromium or Chrome found")

// Find returns the path of the browser: the setting, else REPRO_CHROME or CHROME_PATH, else the first one
// on PATH or in a usual place. A browser that was named and is not there is an error.
func Find(setting string) (string, error) {
	if named := cmp.Or(setting, os.Getenv("REPRO_CHROME"), os.Getenv("CHROME_PATH")); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("%w at the path that is set: %w", ErrNotFound, err)
		}
		return path, nil
	}
	for _, list := range [][]string{commands, places[runtime.GOOS]} {
		for _, candidate := range list {
			if path, err := exec.LookPath(os.ExpandEnv(candidate)); err == nil {
				return path, nil
			}
		}
	}
	install := cmp.Or(installers[runtime.GOOS], "sudo apt-get install chromium")
	return "", fmt.Errorf("%w: install one (%s), or set REPRO_CHROME to its path", ErrNotFound, install)
}
