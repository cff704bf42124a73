//! The keys that the operator gave the server. They are kept as hashes, and compared in constant time.

use std::sync::Arc;

use axum::http::HeaderMap;

use crate::server::token::TokenHash;

const LONGEST_NAME: usize = 64;

/// What visitors with no key may do on a server that has keys.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Public {
    /// Read games by their id, and play them with their tokens
    #[default]
    None,
    /// Also create, import and analyse
    Play,
}

#[derive(Default)]
pub(crate) struct Keys {
    api: Option<TokenHash>,
    apps: Vec<AppKey>,
    pub(crate) public: Public,
}

/// One of an app's keys.
#[derive(Clone)]
pub(crate) struct AppKey {
    pub name: Arc<str>,
    pub hash: TokenHash,
}

/// What a request sent as its key.
#[derive(Clone)]
pub(crate) enum SentKey {
    Wrong,
    Api,
    App(AppKey),
}

impl SentKey {
    pub(crate) fn app(&self) -> Option<&AppKey> {
        match self {
            Self::App(app) => Some(app),
            Self::Wrong | Self::Api => None,
        }
    }
}

impl Keys {
    /// Each of `apps` is `NAME=SECRET`. Keys are trimmed, because one read from a file often ends in a newline, which
    /// no header can carry. Errors never quote a key.
    pub(crate) fn new(api: Option<&str>, apps: &[String], public: Public) -> Result<Self, String> {
        // An empty key usually means that a secret failed to load. Treating it as no key would open the server.
        if api.is_some_and(|key| key.trim().is_empty()) {
            return Err("COUNTERPLAY_API_KEY (or --api-key) is empty; give it a key, or unset it to have none".into());
        }
        let api = api.map(str::trim).map(|key| TokenHash::of(key.as_bytes()));
        let mut keys = Self { api, apps: Vec::new(), public };
        for text in apps {
            let app = app_key(text)?;
            match keys.identify(app.hash) {
                SentKey::Wrong => keys.apps.push(app),
                SentKey::App(other) if other.name == app.name => {}
                _ => return Err(format!("the secret of the app {} is also another key; give each its own", app.name)),
            }
        }
        Ok(keys)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.api.is_none() && self.apps.is_empty()
    }

    /// The apps' names.
    pub(crate) fn apps(&self) -> impl Iterator<Item = &str> {
        self.apps.iter().map(|app| &*app.name)
    }

    /// The request's `X-Api-Key`, if it has one.
    pub(crate) fn sent(&self, headers: &HeaderMap) -> Option<SentKey> {
        let sent = headers.get("x-api-key").filter(|sent| !sent.is_empty())?;
        Some(self.identify(TokenHash::of(sent.as_bytes())))
    }

    /// Every key is compared, so the time taken does not tell which one matched.
    pub(crate) fn identify(&self, sent: TokenHash) -> SentKey {
        let mut found = if self.api == Some(sent) { SentKey::Api } else { SentKey::Wrong };
        for app in &self.apps {
            if app.hash == sent {
                found = SentKey::App(app.clone());
            }
        }
        found
    }
}

fn app_key(text: &str) -> Result<AppKey, String> {
    const SETTING: &str = "COUNTERPLAY_APP_KEY (or --app-key)";
    if text.trim().is_empty() {
        return Err(format!(
            "{SETTING} is empty, or has an empty entry; give NAME=SECRET, or unset it to have no apps"
        ));
    }
    let form = || {
        format!(
            "write each entry of {SETTING} as NAME=SECRET, with a secret that is not empty and a name of up to \
             {LONGEST_NAME} of a-z A-Z 0-9 - _ ."
        )
    };
    let (name, secret) = text.split_once('=').ok_or_else(form)?;
    let name = name.trim();
    let secret = secret.trim();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
    // A secret in base 64 with no name, such as `abc==`, must not be read as the name `abc` and the secret `=`.
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_plain) || secret.trim_matches('=').is_empty() {
        return Err(form());
    }
    Ok(AppKey { name: name.into(), hash: TokenHash::of(secret.as_bytes()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(apps: &str) -> Result<Keys, String> {
        Keys::new(Some("hunter1"), &apps.split(',').map(String::from).collect::<Vec<_>>(), Public::None)
    }

    #[test]
    fn an_app_may_have_several_secrets() {
        let keys = keys("chat=old, chat = bmV3==\n,quiz=other").unwrap();
        let app_of = |secret: &str| match keys.identify(TokenHash::of(secret.as_bytes())) {
            SentKey::App(app) => app.name.to_string(),
            SentKey::Api | SentKey::Wrong => String::new(),
        };
        assert_eq!(["old", "bmV3==", "other", "hunter1", "chat"].map(app_of), ["chat", "chat", "quiz", "", ""]);
    }

    #[test]
    fn a_refusal_never_repeats_a_secret() {
        for apps in ["hunter2", "hunter2==", "=hunter2", "a b=hunter2", "chat=", "a=hunter2,b=hunter2", "a=hunter1"] {
            let refusal = keys(apps).err().unwrap_or_else(|| panic!("{apps} was accepted"));
            assert!(!refusal.contains("hunter"), "{refusal}");
        }
    }
}
