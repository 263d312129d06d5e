//! Drawing into the six faces of a cube map. From lesson 35.

use framework::Result;
use framework::gl::{Attachment, Context, Framebuffer};
use framework::glm::{self, Mat4, Vec3};

/// The way that each face looks, and the way up in it, in OpenGL's order.
const FACES: [[[f32; 3]; 2]; 6] = [
    [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0]],
    [[-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]],
    [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.0, -1.0, 0.0], [0.0, 0.0, -1.0]],
    [[0.0, 0.0, 1.0], [0.0, -1.0, 0.0]],
    [[0.0, 0.0, -1.0], [0.0, -1.0, 0.0]],
];

/// A framebuffer for each face.
pub fn faces(gl: &Context, cube: &Attachment) -> Result<Vec<Framebuffer>> {
    let of_face =
        |face| Ok(Framebuffer::with_attachments(gl, "face", &[cube.clone().layer(face)])?);
    (0..6).map(of_face).collect()
}

/// Binds each face in turn, and calls `draw` with the matrix of a camera at `centre` that sees just that face.
pub fn draw_faces(
    faces: &[Framebuffer],
    centre: Vec3,
    draw: impl Fn(Mat4) -> Result<()>,
) -> Result<()> {
    let projection = glm::perspective(1.0, 90_f32.to_radians(), 0.05, 50.0);
    for (face, [forward, up]) in faces.iter().zip(FACES) {
        face.bind();
        draw(projection * glm::look_at(&centre, &(centre + Vec3::from(forward)), &up.into()))?;
    }
    Ok(())
}
