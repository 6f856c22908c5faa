// Package config reads the server's YAML file, and the credentials in the environment.
package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/webhook"
)

// The defaults for what the file leaves out.
const (
	defaultKeepDays        = 90
	defaultRepositoryQuota = 200
	defaultAuthorQuota     = 10
	defaultRecheckLimit    = 200
)

// Config is a whole configuration. docs/github.md describes each key.
type Config struct {
	// Data is the absolute path of the folder for the SQLite file and the evidence.
	Data     string
	Database Secret
	S3       *S3
	KeepDays *int `yaml:"keep_days"`
	Notify   []Channel
	// Repositories has each "owner/name" in lower case.
	Repositories map[string]*Repository
}

// S3 is the bucket that takes the place of the data folder.
type S3 struct {
	Endpoint, Region, Bucket string
	AccessKey                Secret `yaml:"access_key"`
	SecretKey                Secret `yaml:"secret_key"`
	// PublicURL is where anyone can read the bucket's "public" folder.
	PublicURL string `yaml:"public_url"`
}

// Channel is a chat to notify.
type Channel struct {
	Kind        string
	URL, Secret Secret
	// On lists the statuses to tell of. Empty means all.
	On []string
}

// Repository says how one repository's issues are tried.
type Repository struct {
	URL        string
	Reset      string
	Disposable bool
	Allow      []string
	Previews   struct {
		URLs       []string
		Disposable bool
	}

	Username, Password Secret
	Headers            map[string]Secret
	StorageState       string `yaml:"storage_state"`

	Trigger webhook.Trigger
	Labels  webhook.Labels
	// Quota is tries in 24 hours.
	Quota    struct{ Repository, Author *int }
	Evidence Evidence
	Recheck  struct {
		Every        Interval
		Environments []string
		Limit        *int
	}
}

// The places for evidence. The zero value means ToBranch.
const (
	ToBranch  = "branch"
	ToS3      = "s3"
	ToNowhere = "none"
)

// Evidence says what is published, and where.
type Evidence struct {
	To                 string
	Repository, Branch string
	HAR                bool
	PublishSensitive   bool `yaml:"publish_sensitive"`
}

// Policy returns what starts a run.
func (r *Repository) Policy() webhook.Policy {
	return webhook.Policy{Trigger: r.Trigger, Labels: r.Labels, Environments: r.Recheck.Environments}
}

// Local is the configuration of a machine with no server: no repositories, and the history in repro's home.
func Local() (*Config, error) {
	home, err := repro.Home()
	if err != nil {
		return nil, err
	}
	c := &Config{Data: home}
	return c, c.complete()
}

// complete fills in the defaults.
func (c *Config) complete() (err error) {
	if c.Data == "" {
		home, err := repro.Home()
		if err != nil {
			return err
		}
		c.Data = filepath.Join(home, "server")
	}
	if c.Data, err = filepath.Abs(c.Data); err != nil {
		return err
	}
	c.Database = cmp.Or(c.Database, Secret(filepath.Join(c.Data, "repro.db")))
	c.KeepDays = cmp.Or(c.KeepDays, new(defaultKeepDays))
	for name, r := range c.Repositories {
		r.Quota.Repository = cmp.Or(r.Quota.Repository, new(defaultRepositoryQuota))
		r.Quota.Author = cmp.Or(r.Quota.Author, new(defaultAuthorQuota))
		r.Recheck.Limit = cmp.Or(r.Recheck.Limit, new(defaultRecheckLimit))
		r.Evidence.Repository = cmp.Or(r.Evidence.Repository, name)
	}
	return nil
}

// GitHub reads the credentials from the environment. An App's come before a token.
func GitHub() (c webhook.Credentials, err error) {
	c = webhook.Credentials{API: os.Getenv("GITHUB_API_URL"), Token: cmp.Or(os.Getenv("GITHUB_TOKEN"), os.Getenv("GH_TOKEN"))}
	id, keyFile := os.Getenv("REPRO_APP_ID"), os.Getenv("REPRO_APP_KEY_FILE")
	if id == "" && keyFile == "" {
		return c, nil
	}
	if c.AppID, err = strconv.ParseInt(id, 10, 64); err != nil || c.AppID < 1 {
		return c, fmt.Errorf("REPRO_APP_ID must be the number on the App's settings page, not %q", id)
	}
	if c.AppKey, err = os.ReadFile(keyFile); err != nil {
		return c, fmt.Errorf("REPRO_APP_KEY_FILE must name the App's .pem file: %w", err)
	}
	return c, nil
}
