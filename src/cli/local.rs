//! The server's `Service` with no server around it, for the commands that have it to themselves.

use std::error::Error;
use std::num::NonZero;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use futures_util::future::BoxFuture;
use prometheus_client::registry::Registry;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Semaphore;

use super::setup::threads_or_every_core;
use crate::server::api::EngineSettings;
use crate::server::pool::Client;
use crate::server::session::{Caller, Service};
use crate::server::store::{Location, Opener, Store};

/// How many jobs each thread may run ahead of the output. This bounds the memory, and lets the other threads work on
/// during one slow job.
const JOBS_AHEAD: usize = 64;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Flags {
    /// Threads to think on [default: the number of cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u8>>,
    #[command(flatten)]
    engine: EngineSettings,
}

pub(super) struct Local {
    pub service: Arc<Service>,
    pub caller: Caller,
    pub runtime: Runtime,
    store: Store,
    threads: usize,
}

impl Local {
    pub(super) fn start(flags: &Flags, database: &Location) -> Result<Self, Box<dyn Error>> {
        let threads = threads_or_every_core(flags.threads);
        let (memory, languages) = (flags.engine.search_memory()?, flags.engine.languages()?);
        let runtime = Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
        let capacity = flags.engine.capacity_for_one(threads);
        let (store, service) = runtime.block_on(async {
            let store = Store::open(database, Opener::Destination).await?;
            let service = Service::start(store.clone(), capacity, memory, languages, &mut Registry::default())?;
            Ok::<_, Box<dyn Error>>((store, service))
        })?;
        Ok(Self { service: Arc::new(service), caller: Caller::anonymous(Client::named(())), runtime, store, threads })
    }

    /// Runs one job on each thread at a time, so that none waits in a pool's queue, where it could be shortened or
    /// refused. The results come in the order of the jobs, each as soon as it is ready.
    pub(super) fn in_order<T: Send + 'static>(
        &self,
        jobs: impl Iterator<Item = BoxFuture<'static, T>> + Send + 'static,
    ) -> impl Iterator<Item = T> {
        let (sender, started) = mpsc::sync_channel(self.threads * JOBS_AHEAD);
        let free_threads = Arc::new(Semaphore::new(self.threads));
        let runtime = self.runtime.handle().clone();
        let start = move |job: BoxFuture<'static, T>| {
            let free_threads = Arc::clone(&free_threads);
            runtime.spawn(async move {
                let _thread = free_threads.acquire().await;
                job.await
            })
        };
        // The jobs are read on a thread of their own, because a program may wait for one answer before it asks again.
        thread::spawn(move || jobs.map(start).try_for_each(|task| sender.send(task)).is_ok());
        started.into_iter().map(|task| self.runtime.block_on(task).expect("a job does not panic"))
    }

    pub(super) fn stop(self) {
        self.runtime.block_on(self.store.close());
        // A read of standard input cannot be cancelled, so the runtime must not wait for it.
        self.runtime.shutdown_timeout(Duration::from_millis(100));
    }
}
