//! What a request is, and how it finds the module that answers it.

use qpuzzle_core::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::outbox::Outbox;

/// A line in a module's `registry!` gives a request its envelope.
pub trait Request: Into<Envelope> {
    /// There may be any number of them.
    type Reply: Serialize + DeserializeOwned + 'static;

    /// A request that either module may answer chooses one here.
    fn envelope(self) -> Envelope {
        self.into()
    }

    /// Runs in a worker.
    fn perform(self, outbox: Outbox<Self::Reply>) -> Result<(), Error>;
}

/// A request for a run that is not heavy, which the first module can therefore answer.
#[derive(Serialize, serde::Deserialize)]
pub struct Light<R>(pub R);

/// A wasm module. Each worker runs one.
#[derive(Clone, Copy, PartialEq)]
pub enum Module {
    /// The page's own.
    First,
    /// Fetched when it is first needed.
    Extras,
}

/// A request as the page posts it.
#[derive(Clone, PartialEq)]
pub struct Envelope {
    pub module: Module,
    pub bytes: Vec<u8>,
}

/// Addresses the listed requests to a module, and defines `answer`, which carries them out.
macro_rules! registry {
    ($module:path => $($request:ident,)*) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        enum AnyRequest {
            $($request($request),)*
        }

        $(impl From<$request> for $crate::Envelope {
            fn from(request: $request) -> Self {
                let bytes = $crate::outbox::encoded(&AnyRequest::$request(request));
                Self { module: $module, bytes }
            }
        })*

        pub(crate) fn answer(bytes: &[u8], post: js_sys::Function) {
            use $crate::Request;
            use $crate::outbox::Outbox;

            $crate::service::serve(bytes, post, |request, port| match request {
                $(AnyRequest::$request(request) => request.perform(Outbox::new(port)),)*
            });
        }
    };
}

pub(crate) use registry;
