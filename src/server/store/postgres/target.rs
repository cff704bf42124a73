//! What a `postgres://` URL and the `PG…` variables ask for, read as libpq reads them.

use std::fmt;
use std::path::PathBuf;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};

use super::settings::{self, LibpqSettings};

/// Settings that change nothing here: text is always UTF-8, and the last four tune other clients' pools.
const IGNORED: [&str; 9] = [
    "client_encoding",
    "sslcompression",
    "krbsrvname",
    "gsslib",
    "gssdelegation",
    "connection_limit",
    "pool_timeout",
    "statement_cache_size",
    "supa",
];
/// Settings of libpq that are not supported, and that would be unsafe to ignore.
const UNSUPPORTED: [&str; 9] = [
    "passfile",
    "service",
    "replication",
    "require_auth",
    "requirepeer",
    "sslcrl",
    "sslcrldir",
    "sslpassword",
    "ssl_max_protocol_version",
];

#[derive(Clone)]
pub(crate) struct Target {
    pub(super) config: Config,
    pub(super) tls: Tls,
    /// Whether the URL says that it leads to a pooler in transaction mode.
    pub(super) names_pooler: bool,
}

#[derive(Clone)]
pub(super) struct Tls {
    pub(super) mode: Mode,
    pub(super) authorities: Authorities,
    /// The file of this client's certificate, if a setting names one.
    pub(super) certificate: Option<PathBuf>,
    pub(super) key: Option<PathBuf>,
    pub(super) sends_certificate: bool,
    pub(super) sends_host_name: bool,
    pub(super) needs_version_1_3: bool,
}

/// The values of `sslmode`, the weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mode {
    Disable,
    Prefer,
    NoVerify,
    Require,
    VerifyCa,
    VerifyFull,
}

/// The certificate authorities to trust.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Authorities {
    /// The authorities in `~/.postgresql/root.crt`, if that file exists.
    Usual,
    System,
    File(PathBuf),
}

impl Target {
    /// Reads what follows `postgres://`. Errors never quote it, since it may hold a password.
    pub(in crate::server::store) fn parse(rest: &str) -> Result<Self, String> {
        Self::parse_with(rest, |variable| Some(std::env::var_os(variable)?.to_string_lossy().into()))
    }

    fn parse_with(rest: &str, environment: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let mut settings = LibpqSettings::from_url(rest)?;
        let url_gives = |name| settings.get(name).is_some_and(|value| !value.is_empty());
        let url_names_authority = url_gives("sslrootcert");
        // Any sslmode overrides PGREQUIRESSL. Only the URL's own `ssl` and `requiressl` can force TLS.
        let demands = ["ssl", "requiressl"].map(|name| settings.get(name).map(|value| (name, value.to_owned())));
        settings.fill_from(environment);
        settings.take("ssl");
        let requires_tls = settings.take("requiressl").is_some_and(|value| value.starts_with('1'));
        settings.default_to("sslmode", (requires_tls || url_names_authority).then_some("require"));

        let mut tls = take_tls(&mut settings)?;
        for (name, value) in demands.into_iter().flatten() {
            tls.mode = match (name, value.as_str()) {
                (_, "true" | "1") if tls.mode <= Mode::Prefer => Mode::Require,
                (_, "true" | "1") => tls.mode,
                ("requiressl", "0") => tls.mode.max(Mode::Prefer),
                (_, "false" | "0") if tls.mode <= Mode::Prefer => tls.mode,
                _ => return Err(refuse("sslmode", &format!("and the URL's {name}= disagree; leave {name}= out"))),
            };
        }
        name_hosts(&mut settings, tls.mode)?;
        let names_pooler = matches!(settings.take("pgbouncer").as_deref(), Some("true" | "1"));
        let mut config = client_config(settings)?;
        // TLS does not apply to a Unix socket.
        if !config.get_hosts().iter().any(|host| matches!(host, Host::Tcp(_))) {
            tls.mode = Mode::Disable;
        }
        config.ssl_mode(match tls.mode {
            Mode::Disable => SslMode::Disable,
            Mode::Prefer => SslMode::Prefer,
            _ => SslMode::Require,
        });
        Ok(Self { config, tls, names_pooler })
    }
}

fn take_tls(settings: &mut LibpqSettings) -> Result<Tls, String> {
    let authorities = match settings.take("sslrootcert").as_deref() {
        None => Authorities::Usual,
        Some("system") => Authorities::System,
        Some(path) => Authorities::File(path.into()),
    };
    let mode = match settings.take("sslmode").as_deref().unwrap_or("prefer") {
        "disable" => Mode::Disable,
        "allow" | "prefer" => Mode::Prefer,
        "no-verify" => Mode::NoVerify,
        "require" => Mode::Require,
        "verify-ca" => Mode::VerifyCa,
        "verify-full" => Mode::VerifyFull,
        _ => return Err(refuse("sslmode", "must be disable, prefer, require, verify-ca or verify-full")),
    };
    // A public authority signs certificates for anyone's host, so trusting one is useless unless the name is checked.
    let mode = match (&authorities, mode) {
        (Authorities::System, Mode::Disable) => {
            return Err(refuse("sslrootcert", "is system; use sslmode=verify-full"));
        }
        (Authorities::System, _) => Mode::VerifyFull,
        _ => mode,
    };
    let sends_certificate = match settings.take("sslcertmode").as_deref() {
        None | Some("allow") => true,
        Some("disable") => false,
        Some(_) => return Err(refuse("sslcertmode", "must be allow or disable")),
    };
    let oldest_version = settings.take("ssl_min_protocol_version").map(|version| version.to_ascii_lowercase());
    let needs_version_1_3 = match oldest_version.as_deref() {
        None | Some("tlsv1" | "tlsv1.1" | "tlsv1.2") => false,
        Some("tlsv1.3") => true,
        Some(_) => return Err(refuse("ssl_min_protocol_version", "must be TLSv1.2 or TLSv1.3")),
    };
    Ok(Tls {
        mode,
        authorities,
        certificate: settings.take("sslcert").map(PathBuf::from),
        key: settings.take("sslkey").map(PathBuf::from),
        sends_certificate,
        sends_host_name: settings.take("sslsni").is_none_or(|value| value.starts_with('1')),
        needs_version_1_3,
    })
}

/// With `hostaddr` a connection goes over TCP whatever `host` says, and the client library needs a name for its TLS.
fn name_hosts(settings: &mut LibpqSettings, mode: Mode) -> Result<(), String> {
    let is_name = |host: &str| !host.is_empty() && !host.starts_with('/');
    let has_names = settings.get("host").is_some_and(|hosts| hosts.split(',').all(is_name));
    if let Some(addresses) = settings.get("hostaddr").filter(|_| !has_names).map(String::from) {
        if mode == Mode::VerifyFull {
            return Err(refuse("host", "must name the server at hostaddr, for verify-full to check its certificate"));
        }
        settings.take("host");
        settings.default_to("host", Some(addresses));
    }
    settings.default_to("host", Some("localhost"));
    Ok(())
}

/// Puts the remaining settings in the client library's terms, which differ from libpq's in places.
fn client_config(mut settings: LibpqSettings) -> Result<Config, String> {
    if let Some(name) = UNSUPPORTED.iter().find(|name| settings.get(name).is_some()) {
        return Err(refuse(name, "is not supported; leave it out, and put what the connection needs in the URL"));
    }
    if !matches!(settings.take("gssencmode").as_deref(), None | Some("disable" | "prefer")) {
        return Err(refuse("gssencmode", "must be disable or prefer, as GSSAPI is not supported; use sslmode"));
    }
    if settings.take("schema").is_some_and(|schema| schema != "public") {
        return Err(refuse("schema", "is not libpq's; write options=-csearch_path%3DNAME"));
    }
    for name in IGNORED {
        settings.take(name);
    }
    for (libpq, ours) in [("keepalives_count", "keepalives_retries"), ("fallback_application_name", "application_name")]
    {
        let value = settings.take(libpq);
        settings.default_to(ours, value.filter(|value| value != "0"));
    }
    let session = settings.take("target_session_attrs");
    settings.default_to("target_session_attrs", session.map(|kind| kind.replace("primary", "read-write")));
    settings.default_to("application_name", Some("counterplay"));
    settings.default_to("connect_timeout", Some("3"));
    settings.into_config()
}

fn refuse(setting: &str, why: &str) -> String {
    format!("{} {why}", settings::describe(setting))
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("postgres://")?;
        if let Some(user) = self.config.get_user() {
            write!(out, "{user}@")?;
        }
        match self.config.get_hosts().first().map(settings::host_text).unwrap_or_default() {
            ipv6 if ipv6.contains(':') => write!(out, "[{ipv6}]")?,
            host => out.write_str(&host)?,
        }
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(out, ":{port}/{}", self.config.get_dbname().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `variables` is such as `PGHOST=db PGPORT=1`.
    fn parse(rest: &str, variables: &str) -> Result<Target, String> {
        let pairs = || variables.split(' ').filter_map(|pair| pair.split_once('='));
        Target::parse_with(rest, |wanted| pairs().find(|(name, _)| *name == wanted).map(|(_, value)| value.into()))
    }

    #[test]
    fn each_sslmode_checks_what_it_promises() {
        for (query, variables, mode) in [
            ("", "", Mode::Prefer),
            ("sslmode=disable", "", Mode::Disable),
            ("sslmode=require", "", Mode::Require),
            ("sslmode=no-verify&ssl=true", "", Mode::NoVerify),
            ("ssl=true", "", Mode::Require),
            ("ssl=false", "", Mode::Prefer),
            ("sslmode=disable&ssl=true", "", Mode::Require),
            ("sslmode=disable&requiressl=0", "", Mode::Prefer),
            ("requiressl=1", "PGSSLMODE=disable", Mode::Require),
            ("", "PGREQUIRESSL=1", Mode::Require),
            ("sslmode=disable", "PGREQUIRESSL=1", Mode::Disable),
            ("sslrootcert=ca.pem", "", Mode::Require),
            ("sslmode=verify-ca", "", Mode::VerifyCa),
            ("sslmode=verify-full&ssl=true", "", Mode::VerifyFull),
            ("ssl=true", "PGSSLMODE=verify-full", Mode::VerifyFull),
            ("sslrootcert=system", "", Mode::VerifyFull),
            ("sslrootcert=ca.pem", "PGSSLMODE=verify-full", Mode::VerifyFull),
            ("sslmode=disable", "PGSSLMODE=verify-full", Mode::Disable),
            ("host=/run&hostaddr=127.0.0.1&sslmode=require", "", Mode::Require),
            #[cfg(unix)]
            ("host=/run&sslmode=verify-full", "", Mode::Disable),
        ] {
            let target = parse(&format!("ann@db/games?{query}"), variables).unwrap();
            assert_eq!(target.tls.mode, mode, "{query} {variables}");
            assert_eq!(target.config.get_ssl_mode() == SslMode::Require, mode > Mode::Prefer, "{query} {variables}");
        }
    }

    #[test]
    fn escapes_are_decoded() {
        let target = parse("ann:p%40s'%5Cs@db/games?sslrootcert=%2Fmy%20ca.pem&application_name=x", "").unwrap();
        assert_eq!(target.config.get_password(), Some(&br"p@s'\s"[..]));
        assert_eq!(target.config.get_application_name(), Some("x"));
        assert_eq!(target.tls.authorities, Authorities::File("/my ca.pem".into()));
    }

    #[test]
    fn variables_fill_in_only_what_the_url_leaves_out() {
        let variables = "PGHOST=far PGPORT=6543 PGUSER=bob PGDATABASE=other";
        for (rest, shown) in [
            ("", "bob@far:6543/other"),
            ("ann@db/games", "ann@db:6543/games"),
            ("[::1]:1,db:2/games", "bob@[::1]:1/games"),
            ("ann:54321@db", "ann@db:6543/other"),
            ("db:5432", "bob@db:5432/other"),
            (":1/games", "bob@far:1/games"),
            ("%2Frun/games", "bob@/run:6543/games"),
            ("db/games?host=near", "bob@near:6543/games"),
            ("db:1/games?port=2&user=ann", "ann@db:2/games"),
        ] {
            assert_eq!(parse(rest, variables).unwrap().to_string(), format!("postgres://{shown}"));
        }
    }

    #[test]
    fn providers_settings_are_taken_or_refused_by_name() {
        let query = "gssencmode=prefer&client_encoding=utf8&keepalives_count=5&pgbouncer=true&connection_limit=1\
                     &schema=public&target_session_attrs=primary&channel_binding=require";
        let target = parse(&format!("db/games?{query}"), "").unwrap();
        assert!(target.names_pooler);
        assert_eq!(target.config.get_keepalives_retries(), Some(5));
        for (query, variables, name) in [
            ("gssencmode=require", "", "gssencmode"),
            ("sslmod=require", "", "sslmod"),
            ("", "PGSSLCRL=revoked.pem", "PGSSLCRL"),
            ("", "PGSSLMODE=sometimes", "PGSSLMODE"),
            ("", "PGSSLMODE=", "PGSSLMODE"),
            ("", "PGCHANNELBINDING=", "channel_binding"),
            ("", "PGSERVICE=games", "PGSERVICE"),
            ("", "PGSSLCERTMODE=require", "PGSSLCERTMODE"),
            ("", "PGSSLMAXPROTOCOLVERSION=TLSv1.2", "PGSSLMAXPROTOCOLVERSION"),
            ("ssl_min_protocol_version=1.3", "", "ssl_min_protocol_version"),
            ("ssl=false", "PGSSLMODE=verify-full", "PGSSLMODE"),
            ("sslmode=disable&sslrootcert=system", "", "sslrootcert"),
            ("host=/run&hostaddr=127.0.0.1&sslmode=verify-full", "", "hostaddr"),
            (" sslmode=require", "", "name=value"),
        ] {
            let refusal = parse(&format!("db/games?{query}"), variables).err().unwrap();
            assert!(refusal.contains(name), "{refusal}");
        }
    }
}
