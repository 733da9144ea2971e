"""Words an answer for a page's own script, which must not follow a redirect by itself."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_vary_headers

from burncard.server.errors import error_response, is_api, is_from_script


def answer_scripts(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Tell a script where a redirect leads. It is told of a lost login, and keeps its page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if is_api(request):
            return response
        if is_from_script(request) and (address := response.get("Location")):
            if address.startswith(f"{reverse('members:login')}?"):
                response = error_response(request, 401, "not_authenticated", "You are logged out.")
            else:
                del response["Location"]
                response["HX-Redirect"], response.status_code = address, 200
        # Or Back would show a fragment in place of its page.
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware
