//! The message files that are compiled in.

use std::sync::{Arc, LazyLock};

use super::Language;

/// A language's files, one for each topic.
macro_rules! files {
    ($tag:literal) => {
        &[
            include_str!(concat!("messages/", $tag, "/common.ftl")),
            include_str!(concat!("messages/", $tag, "/gomoku.ftl")),
            include_str!(concat!("messages/", $tag, "/insight.ftl")),
            include_str!(concat!("messages/", $tag, "/nim.ftl")),
            include_str!(concat!("messages/", $tag, "/opening.ftl")),
            include_str!(concat!("messages/", $tag, "/review.ftl")),
            include_str!(concat!("messages/", $tag, "/tictactoe.ftl")),
            include_str!(concat!("messages/", $tag, "/weights.ftl")),
        ]
    };
}

pub(super) const FILES: [(&str, &[&str]); 3] = [("en", files!("en")), ("zh", files!("zh")), ("ru", files!("ru"))];

/// The built-in languages, English first. Each is parsed when it is first used.
pub(super) fn all() -> &'static [Arc<Language>] {
    static ALL: LazyLock<Vec<Arc<Language>>> = LazyLock::new(|| {
        let mut all = Vec::new();
        for (tag, files) in FILES {
            let english = all.first().cloned();
            all.push(Arc::new(Language::built_in(tag, files, english)));
        }
        all
    });
    &ALL
}
