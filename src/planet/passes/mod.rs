//! Each file draws one thing of every planet.

use super::draw_list::Pass;
use crate::gl::{Context, Error};
use crate::shaders::ShaderFiles;

/// Declares each file, and makes its pass.
macro_rules! passes {
    ($($file:ident::$pass:ident,)*) => {
        $(mod $file;)*

        pub(super) fn all(gl: &Context, files: &ShaderFiles) -> Result<Vec<Box<dyn Pass>>, Error> {
            Ok(vec![$(Box::new($file::$pass::new(gl, files)?),)*])
        }
    };
}

// A frame, in order.
passes! {
    ground::GroundPass,
    air::AirPass,
    clouds::CloudPass,
    rings::RingPass,
}
