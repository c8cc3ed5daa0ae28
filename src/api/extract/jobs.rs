//! Runs one request's work, within one allowance.

use std::cell::Cell;
use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::web::Data;
use actix_web::{FromRequest, HttpRequest};

use crate::api::error::{ApiError, Code};
use crate::config::Settings;
use crate::engines::budget::{Allowance, Budget};
use crate::jobs::{Done, PoolShare, Scheduler};

pub struct Jobs {
    scheduler: Data<Scheduler>,
    /// What the request's earlier jobs have left.
    allowance: Cell<Allowance>,
}

impl FromRequest for Jobs {
    type Error = ApiError;
    type Future = Ready<Result<Self, ApiError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Self::of(request))
    }
}

impl Jobs {
    fn of(request: &HttpRequest) -> Result<Self, ApiError> {
        let allowance = app_data::<Settings>(request)?.limits.allowance();
        Ok(Self { scheduler: app_data::<Scheduler>(request)?.clone(), allowance: Cell::new(allowance) })
    }

    /// `job` may be started several times, so it must have no effects. Dropping the future stops it.
    /// `advice` tells the caller what to lower if the job reaches a limit.
    pub async fn run<T: Send + 'static>(
        &self,
        advice: &str,
        job: impl Fn(&mut Budget) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<Done<T>, ApiError> {
        let allowance = self.allowance.get();
        let done = self.scheduler.run(allowance, job).await.map_err(|error| error.with_advice(advice))?;
        self.allowance.set(Allowance { work: done.work_left, ..allowance });
        Ok(done)
    }

    pub fn work_left(&self) -> u64 {
        self.allowance.get().work
    }

    /// Counts what is about to be loaded from the database, as a body is counted while it waits for its job.
    pub fn make_room(&self, bytes: u64) -> Result<PoolShare, ApiError> {
        let mut memory = self.scheduler.room_for_body();
        if memory.grow_to(bytes) { Ok(memory) } else { Err(Code::Overloaded.into()) }
    }
}

pub(super) fn app_data<T: 'static>(request: &HttpRequest) -> Result<&Data<T>, ApiError> {
    request.app_data().ok_or_else(|| ApiError::Internal(format!("the app has no {}", std::any::type_name::<T>())))
}
