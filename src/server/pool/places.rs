//! A limit on operations whose length the client controls, such as uploads. No single client can use it up.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Client;

/// There are twice the `usual` places. A client may take half of those that it finds free, so some are always left.
#[derive(Clone)]
pub(crate) struct Places {
    usual: usize,
    held: Arc<Mutex<HashMap<Client, usize>>>,
}

/// A place is freed when it is dropped.
pub(crate) struct Place {
    places: Places,
    client: Client,
}

impl Places {
    pub(crate) fn new(usual: usize) -> Self {
        Self { usual, held: Arc::default() }
    }

    pub(crate) fn take(&self, client: Client) -> Option<Place> {
        let mut held = self.held.lock();
        let free = 2 * self.usual - held.values().sum::<usize>();
        if held.get(&client).copied().unwrap_or(0) >= free {
            return None;
        }
        *held.entry(client).or_default() += 1;
        Some(Place { places: self.clone(), client })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut held = self.places.held.lock();
        held.entry(self.client).and_modify(|count| *count -= 1);
        held.retain(|_, count| *count > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_that_takes_all_it_can_shuts_nobody_out() {
        let places = Places::new(2);
        let take = |names: &str| names.chars().map(|name| places.take(Client::named(name))).collect::<Vec<_>>();
        let taken = take("aaabbcd");
        assert_eq!(
            taken.iter().map(Option::is_some).collect::<Vec<_>>(),
            [true, true, false, true, false, true, false]
        );
        drop(taken);
        assert!(take("dd").iter().all(Option::is_some));
    }

    #[test]
    fn a_class_finds_room_after_a_client_that_took_all_it_could() {
        let places = Places::new(64);
        let take_all = |name| std::iter::from_fn(|| places.take(Client::named(name))).collect::<Vec<_>>();
        assert_eq!(["greedy", "class"].map(take_all).each_ref().map(Vec::len), [64, 32]);
    }
}
