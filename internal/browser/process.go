package browser

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

// flags leave pop-up blocking and timers as users have them, and turn off what Chromium does on its own account.
var flags = []string{
	"--remote-debugging-pipe", "--no-startup-window", "--no-first-run", "--no-default-browser-check",
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
	"--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-default-apps",
	"--disable-field-trial-config", "--disable-search-engine-choice-screen", "--metrics-recording-only",
	"--disable-hang-monitor", "--disable-prompt-on-repost", "--disable-back-forward-cache", "--disable-dev-shm-usage",
	"--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding", "--allow-pre-commit-input",
	"--password-store=basic", "--use-mock-keychain", "--force-color-profile=srgb", "--enable-unsafe-swiftshader",
	"--disable-features=" + strings.Join(disabledFeatures, ","),
	// Pages' names are resolved by their proxy. Nothing else has a way out.
	"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	// The whole browser knows only the first spelling, and the headless shell only the second.
	"--webrtc-ip-handling-policy=disable_non_proxied_udp", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
}

var disabledFeatures = []string{
	"Translate", "MediaRouter", "OptimizationHints", "AutofillServerCommunication", "HttpsUpgrades",
	"PaintHolding",             // drops input that comes just after a navigation
	"LocalNetworkAccessChecks", // would ask the user what the egress policy decides
	// Each of these starts a renderer for every window's own toolbar.
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI",
}

var headlessFlags = []string{
	"--headless", "--hide-scrollbars", "--mute-audio", "--disable-gpu",
	// Without a display, media queries would say that there is no mouse.
	"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
}

// preferences turn off what has no flag: the probe for a captive portal, and the offers to save and fill in forms.
const preferences = `{"alternate_error_pages": {"enabled": false}, "credentials_enable_service": false,
	"autofill": {"profile_enabled": false, "credit_card_enabled": false}}`

// process is a running Chromium. It is started here and not by chromedp's allocator, which keeps the pipe
// to itself and lets Ctrl-C kill the browser before the evidence is written.
type process struct {
	cmd     *exec.Cmd
	pipe    *chromedp.PipeConn
	profile string
	// log is what the browser prints. It stays readable after the profile has gone.
	log *os.File
}

func startProcess(options Options) (*process, error) {
	profile, err := os.MkdirTemp("", "repro-")
	if err != nil {
		return nil, fmt.Errorf("making the browser's profile folder: %w", err)
	}
	args := append(slices.Clone(flags), "--user-data-dir="+profile)
	if !options.Headed {
		args = append(args, headlessFlags...)
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to run its sandbox as root
	}
	p := &process{profile: profile}
	if err := p.start(options.Path, args); err != nil {
		return nil, errors.Join(err, os.RemoveAll(profile))
	}
	return p, nil
}

func (p *process) start(path string, args []string) error {
	browserIn, commands, errIn := os.Pipe()
	replies, browserOut, errOut := os.Pipe()
	log, errLog := os.Create(filepath.Join(p.profile, "stderr.log"))
	defer func() { _ = errors.Join(browserIn.Close(), browserOut.Close()) }() // the child has its own copies
	p.pipe, p.log = chromedp.NewPipeConn(replies, commands), log
	settings := filepath.Join(p.profile, "Default")
	err := errors.Join(errIn, errOut, errLog,
		os.Mkdir(settings, 0o700), os.WriteFile(filepath.Join(settings, "Preferences"), []byte(preferences), 0o600))
	if err == nil {
		p.cmd, err = command(path, args, p.profile, browserIn, browserOut)
	}
	if err == nil {
		p.cmd.Stderr = log
		err = p.cmd.Start()
	}
	if err != nil {
		_ = errors.Join(p.pipe.Close(), p.log.Close())
	}
	return err
}

// lastWords is the end of what the browser printed.
func (p *process) lastWords() string {
	text, _ := io.ReadAll(io.NewSectionReader(p.log, 0, 1<<20))
	return strings.TrimSpace(string(text[max(0, len(text)-1000):]))
}

// stop kills the browser and removes its files.
func (p *process) stop() {
	socket, err := os.Readlink(filepath.Join(p.profile, "SingletonSocket"))
	kill(p.cmd.Process)
	_ = errors.Join(p.pipe.Close(), p.log.Close())
	_ = p.cmd.Wait() // reports the kill
	if err == nil {
		// Chromium keeps these two in a temporary folder of their own.
		for _, name := range []string{"SingletonSocket", "SingletonCookie", ""} {
			_ = os.Remove(filepath.Join(filepath.Dir(socket), name))
		}
	}
	// A dying child can still hold or write a file.
	for tries := 0; os.RemoveAll(p.profile) != nil && tries < 50; tries++ {
		time.Sleep(20 * time.Millisecond)
	}
}
