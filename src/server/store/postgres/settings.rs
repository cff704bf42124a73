//! Connection settings by libpq's names, from a `postgres://` URL and from the `PG…` variables.
//!
//! The client library parses the URL's address and each value. It reads no variables and refuses many of libpq's
//! settings, so the URL's query and the variables are collected here first.

use std::collections::BTreeMap;
use std::error::Error;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::Host;

const URL_FORM: &str =
    "write it as postgres://user:password@host:5432/database, with any @ : / ? & % in the password percent-encoded";

/// The variable that gives a setting where the URL does not.
const VARIABLES: [(&str, &str); 28] = [
    ("service", "PGSERVICE"),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("dbname", "PGDATABASE"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("requiressl", "PGREQUIRESSL"),
    ("gssencmode", "PGGSSENCMODE"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslsni", "PGSSLSNI"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION"),
];

/// libpq refuses an empty value for these. Ignoring one could drop a security requirement whose value failed to load.
const NEVER_EMPTY: [&str; 4] = ["sslmode", "sslcertmode", "channel_binding", "gssencmode"];

/// The settings have no `Debug`, as they hold a password.
pub(super) struct LibpqSettings(BTreeMap<String, String>);

impl LibpqSettings {
    /// Reads what follows `postgres://`. Errors never quote it.
    pub(super) fn from_url(rest: &str) -> Result<Self, String> {
        let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
        if address.matches('@').count() > 1 || (query.contains('@') && !address.contains('@')) {
            return Err(format!("the PostgreSQL URL has a stray @; {URL_FORM}"));
        }
        let mut settings = Self::from_address(address)?;
        let is_name = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_graphic());
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let setting = pair.split_once('=').filter(|(name, _)| is_name(name));
            let (name, value) =
                setting.ok_or(format!("a setting in the PostgreSQL URL is not name=value; {URL_FORM}"))?;
            let value = percent_decode_str(value).decode_utf8().map_err(|_| not_text())?;
            settings.0.insert(name.into(), value.into());
        }
        Ok(settings)
    }

    fn from_address(address: &str) -> Result<Self, String> {
        let url = read(&format!("postgres://{address}"))?;
        let password = str::from_utf8(url.get_password().unwrap_or_default()).map_err(|_| not_text())?;
        let hosts: Vec<_> = url.get_hosts().iter().map(host_text).collect();
        // The library fills in the usual port, which would hide PGPORT.
        let servers = address.split_once('@').map_or(address, |(_, servers)| servers);
        let names_port = url.get_ports() != [5432] || servers.contains(":5432");
        let ports: Vec<_> = url.get_ports().iter().filter(|_| names_port).map(u16::to_string).collect();
        let parts = [
            ("user", url.get_user().unwrap_or_default()),
            ("password", password),
            ("host", &hosts.join(",")),
            ("port", &ports.join(",")),
            ("dbname", url.get_dbname().unwrap_or_default()),
        ];
        let given = parts.into_iter().filter(|(_, value)| !value.is_empty());
        Ok(Self(given.map(|(name, value)| (name.into(), value.into())).collect()))
    }

    /// As in libpq, a setting that is empty in the URL hides its variable, and then counts as not given.
    pub(super) fn fill_from(&mut self, environment: impl Fn(&str) -> Option<String>) {
        for (name, variable) in VARIABLES {
            self.default_to(name, environment(variable));
        }
        self.0.retain(|name, value| !value.is_empty() || NEVER_EMPTY.contains(&name.as_str()));
    }

    pub(super) fn default_to(&mut self, name: &str, value: Option<impl Into<String>>) {
        if let Some(value) = value {
            self.0.entry(name.to_owned()).or_insert_with(|| value.into());
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(super) fn take(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    pub(super) fn into_config(self) -> Result<Config, String> {
        let quote = |value: String| value.replace('\\', "\\\\").replace('\'', "\\'");
        read(&self.0.into_iter().map(|(name, value)| format!("{name}='{}' ", quote(value))).collect::<String>())
    }
}

fn read(text: &str) -> Result<Config, String> {
    text.parse().map_err(|error: tokio_postgres::Error| {
        let cause = error.source().map(ToString::to_string).unwrap_or_default();
        format!("the PostgreSQL URL, or a PG… variable, cannot be read ({cause}); {URL_FORM}")
    })
}

fn not_text() -> String {
    format!("the PostgreSQL URL has an escape that is not UTF-8; {URL_FORM}")
}

pub(super) fn host_text(host: &Host) -> String {
    match host {
        Host::Tcp(name) => name.clone(),
        #[cfg(unix)]
        Host::Unix(folder) => folder.display().to_string(),
    }
}

/// A setting's name for a message, with the variable that may have set it.
pub(super) fn describe(name: &str) -> String {
    match VARIABLES.iter().find(|(setting, _)| *setting == name) {
        Some((_, variable)) => format!("the PostgreSQL setting {name} (or {variable})"),
        None => format!("the PostgreSQL setting {name}"),
    }
}
